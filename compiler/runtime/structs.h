/* New structs, as copies of a model. Naming the arguments and finding the defaults is then done once. */

#define MOST_FIELDS 64

/* The model is a struct as one call in the source would make it, with stand-ins for the arguments. */
typedef struct {
    PyObject *model;
    int fields;
    signed char argument[MOST_FIELDS]; /* which one goes in each slot, or -1 */
} Mould;

static Mould moulds[MOULDS + 1];

#define FIELDS(object) (&SLOT(object, sizeof(PyObject)))

static int cast_mould(int number, PyObject *model, PyObject *stand_ins) {
    Mould *mould = &moulds[number];
    Py_ssize_t found = 0;
    mould->model = Py_NewRef(model);
    mould->fields = (int)((Py_TYPE(model)->tp_basicsize - sizeof(PyObject)) / sizeof(PyObject *));
    for (int place = 0; place < mould->fields && place < MOST_FIELDS; place++) {
        mould->argument[place] = -1;
        for (int given = 0; given < PyList_GET_SIZE(stand_ins); given++)
            if (FIELDS(model)[place] == PyList_GET_ITEM(stand_ins, given))
                mould->argument[place] = (signed char)given, found++;
    }
    if (found == PyList_GET_SIZE(stand_ins) && mould->fields <= MOST_FIELDS)
        return 0;
    PyErr_Format(PyExc_ImportError, "%R is not laid out as it was when Tablelaw was compiled", Py_TYPE(model));
    return -1;
}

static PyObject *from_mould(const Mould *mould, PyObject *const *arguments) {
    PyTypeObject *type = Py_TYPE(mould->model);
    PyObject *made = PyType_IS_GC(type) ? type->tp_alloc(type, 0) : PyObject_New(PyObject, type);
    if (RARELY(made == NULL))
        return NULL;
    PyObject **slots = FIELDS(made), **defaults = FIELDS(mould->model);
    for (int place = 0, fields = mould->fields; place < fields; place++)
        slots[place] = Py_XNewRef(mould->argument[place] < 0 ? defaults[place] : arguments[mould->argument[place]]);
    return made;
}

#define new_struct(number, ...) from_mould(&moulds[number], (PyObject *[]){__VA_ARGS__})
