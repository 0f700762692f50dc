/* Items, membership, truth and equality.

   A frozenset or a `Memo` never changes an answer, so answers are kept by the addresses of container and key. */

#define ANSWERS 8192

enum { GET, ISDISJOINT }; /* the first of `site_names` */

typedef struct {
    PyObject *container, *key, *value; /* all held, so that nothing else takes their addresses */
} Answer;

static Answer items[ANSWERS], members[ANSWERS], overlaps[ANSWERS], callees[ANSWERS];
static Py_ssize_t callee_numbers[ANSWERS];

/* The program's own switches, which know its classes and functions. */
static PyObject *(*item_by_class)(PyObject *, PyObject *);
static Py_ssize_t (*number_by_code)(PyObject *);

static inline Answer *place_of(Answer *answers, PyObject *container, PyObject *key) {
    uint32_t mixed = ((uint32_t)(uintptr_t)container * 31u + (uint32_t)(uintptr_t)key) * 2654435761u;
    return &answers[mixed / (UINT32_MAX / ANSWERS + 1)];
}

static inline Answer *recall(Answer *answers, PyObject *container, PyObject *key) {
    Answer *answer = place_of(answers, container, key);
    return USUALLY(answer->container == container && answer->key == key && container) ? answer : NULL;
}

static void replace(Answer *answer, PyObject *container, PyObject *key, PyObject *value) {
    Answer was = *answer;
    *answer = (Answer){Py_XNewRef(container), Py_XNewRef(key), Py_XNewRef(value)};
    Py_XDECREF(was.container);
    Py_XDECREF(was.key);
    Py_XDECREF(was.value);
}

#define keep(answers, container, key, value) replace(place_of(answers, container, key), container, key, value)

static void forget(void) {
    Answer *all[] = {items, members, overlaps, callees};
    for (int kind = 0; kind < 4; kind++)
        for (Answer *answer = all[kind]; answer < all[kind] + ANSWERS; answer++)
            if (answer->container)
                replace(answer, NULL, NULL, NULL);
    for (int number = 0; number < SITES; number++)
        Py_CLEAR(site_values[number]);
}

#define HOLDING(a, b, statement) do { Py_INCREF(a), Py_INCREF(b); statement; Py_DECREF(a); Py_DECREF(b); } while (0)

/* For a dict whose class does not override `__getitem__`. */
static PyObject *dict_item(PyObject *dict, PyObject *key, int lasting) {
    PyObject *value = glance(dict, key);
    if (value == UNSURE)
        value = PyDict_GetItemWithError(dict, key);
    if (value == NULL)
        return PyErr_Occurred() ? NULL : PyObject_GetItem(dict, key);
    Py_INCREF(value);
    if (lasting && !PyTuple_CheckExact(key)) /* a tuple is made for the one lookup */
        keep(items, dict, key, value);
    return value;
}

static Py_NO_INLINE PyObject *item_slowly(PyObject *container, PyObject *key) {
    PyObject *value = NULL;
    if (container && key)
        HOLDING(container, key, value = item_by_class(container, key));
    return value;
}

static Py_NO_INLINE PyObject *item(PyObject *container, PyObject *key) {
    Answer *answer = recall(items, container, key);
    return answer ? Py_NewRef(answer->value) : item_slowly(container, key);
}

static PyObject *put_item(PyObject *container, PyObject *key, PyObject *value, int is_dict) {
    return (is_dict ? PyDict_SetItem(container, key, value) : PyObject_SetItem(container, key, value)) < 0 ? NULL : Py_NewRef(Py_None);
}

#define NO_DEFAULT ((PyObject *)1)
#define get_one(container, key) get(container, key, NO_DEFAULT)

static Py_NO_INLINE PyObject *get_slowly(PyObject *container, PyObject *key, PyObject *otherwise) {
    PyObject *value, *given = otherwise == NO_DEFAULT ? NULL : otherwise;
    Py_XINCREF(given);
    if (PyDict_CheckExact(container)) {
        HOLDING(container, key, value = Py_XNewRef(PyDict_GetItemWithError(container, key)));
        if (value == NULL && !PyErr_Occurred())
            value = Py_NewRef(given ? given : Py_None);
    } else
        HOLDING(container, key, value = PyObject_CallMethodObjArgs(container, site_names[GET], key, given, NULL));
    Py_XDECREF(given);
    return value;
}

static Py_NO_INLINE PyObject *get(PyObject *container, PyObject *key, PyObject *otherwise) {
    if (RARELY(container == NULL || key == NULL || otherwise == NULL))
        return NULL;
    PyObject *value = USUALLY(PyDict_CheckExact(container)) ? glance(container, key) : UNSURE;
    if (RARELY(value == UNSURE))
        return get_slowly(container, key, otherwise);
    return Py_NewRef(value ? value : otherwise == NO_DEFAULT ? Py_None : otherwise);
}

/* Whether they are known to differ without comparing them. */
static inline int unlike_words(PyObject *a, PyObject *b) {
    return a != b && PyUnicode_CheckExact(a) && PyUnicode_CheckExact(b) &&
           (PyUnicode_GET_LENGTH(a) != PyUnicode_GET_LENGTH(b) ||
            (PyUnicode_CHECK_INTERNED(a) && PyUnicode_CHECK_INTERNED(b)));
}

static Py_NO_INLINE int contains_slowly(PyObject *key, PyObject *container) {
    if (container == NULL || key == NULL)
        return -1;
    PyObject *value = PyDict_CheckExact(container) ? glance(container, key) : UNSURE;
    if (value != UNSURE)
        return value != NULL;
    if (PyTuple_CheckExact(container) || PyList_CheckExact(container)) {
        PyObject **each = PySequence_Fast_ITEMS(container), **end = each + Py_SIZE(container);
        while (each != end && unlike_words(*each, key))
            each++;
        if (each == end || *each == key)
            return each != end;
    }
    int found;
    HOLDING(container, key, {
        found = PySequence_Contains(container, key);
        if (found >= 0 && PyFrozenSet_CheckExact(container) && PyUnicode_CheckExact(key))
            keep(members, container, key, found ? Py_True : Py_False);
    });
    return found;
}

static Py_NO_INLINE int contains(PyObject *key, PyObject *container) {
    Answer *answer = recall(members, container, key);
    return answer ? answer->value == Py_True : contains_slowly(key, container);
}

static PyObject *isdisjoint(PyObject *set, PyObject *other) {
    Answer *answer = recall(overlaps, set, other);
    if (answer)
        return Py_NewRef(answer->value);
    PyObject *value = NULL;
    if (set && other)
        HOLDING(set, other, {
            value = PyObject_CallMethodOneArg(set, site_names[ISDISJOINT], other);
            if (value && PyFrozenSet_CheckExact(set) && (PyFrozenSet_CheckExact(other) || PyTuple_CheckExact(other)))
                keep(overlaps, set, other, value);
        });
    return value;
}

/* Which compiled function this is the Python of, or -1. */
static inline Py_ssize_t number_of(PyObject *callee) {
    if (!PyFunction_Check(callee))
        return -1;
    Answer *answer = place_of(callees, callee, NULL);
    if (USUALLY(answer->container == callee))
        return callee_numbers[answer - callees];
    Py_ssize_t number = callee_numbers[answer - callees] = number_by_code(callee);
    replace(answer, callee, NULL, NULL);
    return number;
}

static Py_NO_INLINE int truth_slowly(PyObject *value) {
    Py_INCREF(value);
    int truth = PyObject_IsTrue(value);
    Py_DECREF(value);
    return truth;
}

static Py_NO_INLINE int truth_of_any(PyObject *value) {
    if (value == NULL)
        return -1;
    if (PyTuple_CheckExact(value) || PyList_CheckExact(value))
        return Py_SIZE(value) != 0;
    if (PyUnicode_CheckExact(value))
        return PyUnicode_GET_LENGTH(value) != 0;
    if (PyDict_CheckExact(value))
        return PyDict_GET_SIZE(value) != 0;
    return PyLong_CheckExact(value) ? PyLong_Type.tp_as_number->nb_bool(value) : truth_slowly(value);
}

static inline int truth(PyObject *value) {
    return value == Py_False || value == Py_None ? 0 : value == Py_True ? 1 : truth_of_any(value);
}

static inline int same(PyObject *a, PyObject *b) {
    return a && b ? a == b : -1;
}

static Py_NO_INLINE int compares_slowly(PyObject *a, PyObject *b, int how) {
    PyObject *result;
    if (PyLong_CheckExact(a) && PyLong_CheckExact(b))
        result = PyLong_Type.tp_richcompare(a, b, how);
    else
        HOLDING(a, b, result = PyObject_RichCompare(a, b, how));
    int holds = truth(result);
    Py_XDECREF(result);
    return holds;
}

/* The truth of `a == b` or of `a != b`. */
static Py_NO_INLINE int compares(PyObject *a, PyObject *b, int how) {
    if (RARELY(a == NULL || b == NULL))
        return -1;
    if (a == b && (PyUnicode_CheckExact(a) || PyLong_CheckExact(a) || PyTuple_CheckExact(a)))
        return how == Py_EQ;
    return unlike_words(a, b) ? how == Py_NE : compares_slowly(a, b, how);
}

#define equal(a, b) compares(a, b, Py_EQ)
#define unequal(a, b) compares(a, b, Py_NE)
