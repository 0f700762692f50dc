/* Fields, read and set straight in their slots.

   Here and in the other headers an operand is borrowed, and is NULL if working it out has raised. Whatever may run
   Python holds its operands first. */

#include <structmember.h>

#ifdef __GNUC__
#define USUALLY(test) __builtin_expect(!!(test), 1)
#else
#define USUALLY(test) (test)
#endif
#define RARELY(test) !USUALLY(!(test))

#define ref(object) (object)
#define boxed(object) Py_NewRef(object)
#define is_a(object, number) ((PyObject *)Py_TYPE(object) == classes[number])
#define setattro_of(object) (Py_TYPE(object)->tp_setattro)
#define SLOT(object, offset) (*(PyObject **)((char *)(object) + (offset)))

/* One place in the source that names a field, and where the last two classes seen there keep it. */
typedef struct {
    PyTypeObject *type, *other_type; /* held, so that no other class takes their addresses */
    int offset, other_offset;
} Site;

static Site sites[SITES + 1];
static PyObject *site_names[SITES + 1];
static PyObject *site_values[SITES + 1]; /* the last that came from no slot, held so that it can be borrowed */
static PyObject *classes[CLASSES + 1];
static setattrofunc struct_setattro; /* msgspec's, which also has the collector track the struct */

/* 0 unless the class keeps the field in a plain slot. */
static int slot_offset(PyTypeObject *type, PyObject *name) {
    PyObject *found = type->tp_getattro == PyObject_GenericGetAttr ? _PyType_Lookup(type, name) : NULL;
    if (found == NULL || !Py_IS_TYPE(found, &PyMemberDescr_Type) || !PyType_IsSubtype(type, PyDescr_TYPE(found)))
        return 0;
    PyMemberDef *member = ((PyMemberDescrObject *)found)->d_member;
    return member->type == T_OBJECT_EX && member->flags == 0 ? (int)member->offset : 0;
}

static void learn(int number, PyTypeObject *type) {
    Site was = sites[number];
    int offset = type == was.type || type == was.other_type ? 0 : slot_offset(type, site_names[number]);
    if (offset) {
        sites[number] = (Site){(PyTypeObject *)Py_NewRef(type), was.type, offset, was.offset};
        Py_XDECREF(was.other_type);
    }
}

static inline PyObject **known_slot(PyObject *object, Site *site) {
    if (USUALLY(Py_TYPE(object) == site->type))
        return &SLOT(object, site->offset);
    return Py_TYPE(object) == site->other_type ? &SLOT(object, site->other_offset) : NULL;
}

static Py_NO_INLINE PyObject *peek_slowly(PyObject *object, int number) {
    Py_INCREF(object);
    learn(number, Py_TYPE(object));
    PyObject *value = PyObject_GetAttr(object, site_names[number]);
    Py_DECREF(object);
    while (site_values[number])
        Py_CLEAR(site_values[number]);
    return site_values[number] = value;
}

static Py_NO_INLINE PyObject *peek_again(PyObject *object, int number) {
    if (RARELY(object == NULL))
        return NULL;
    PyObject **slot = known_slot(object, &sites[number]);
    return USUALLY(slot && *slot) ? *slot : peek_slowly(object, number);
}

/* `object.name`, borrowed. */
static inline Py_ALWAYS_INLINE PyObject *peek(PyObject *object, int number) {
    PyObject *value;
    if (USUALLY(object && Py_TYPE(object) == sites[number].type && (value = SLOT(object, sites[number].offset))))
        return value;
    return peek_again(object, number);
}

#define field(object, number) Py_XNewRef(peek(object, number))

static Py_NO_INLINE int set_field_slowly(PyObject *value, PyObject *object, int number) {
    PyTypeObject *type = Py_TYPE(object);
    PyObject **slot = known_slot(object, &sites[number]);
    if (slot && PyObject_GC_IsTracked(object)) {
        Py_XSETREF(*slot, Py_NewRef(value));
        return 0;
    }
    Py_INCREF(value), Py_INCREF(object);
    if (type->tp_setattro == PyObject_GenericSetAttr || type->tp_setattro == struct_setattro)
        learn(number, type);
    int failed = PyObject_SetAttr(object, site_names[number], value);
    Py_DECREF(value);
    Py_DECREF(object);
    return failed;
}

static int set_field(PyObject *value, PyObject *object, int number) {
    if (RARELY(value == NULL || object == NULL))
        return -1;
    PyObject **slot = known_slot(object, &sites[number]);
    if (RARELY(slot == NULL || PyType_IS_GC(Py_TYPE(object))))
        return set_field_slowly(value, object, number);
    Py_XSETREF(*slot, Py_NewRef(value));
    return 0;
}

/* A closure's variable. */
static PyObject *cell(PyObject *function, int place) {
    PyObject *value = PyCell_GET(PyTuple_GET_ITEM(PyFunction_GET_CLOSURE(function), place));
    return value ? Py_NewRef(value) : PyErr_Format(PyExc_NameError, "a free variable of %R has no value", function);
}
