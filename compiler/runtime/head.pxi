# The head of the compiled module: what the headers offer, and how the module finds the Python that it came from.

from cpython.ref cimport PyObject

from importlib import import_module
from types import FunctionType

import msgspec

cdef extern from "fields.h":
    PyObject **site_names
    PyObject **classes
    void *struct_setattro
    void *setattro_of(object)
    PyObject *c_ref "ref" (object)
    object c_boxed "boxed" (object)
    bint c_is_a "is_a" (object, int)
    PyObject *c_peek "peek" (PyObject *, int)
    object c_field "field" (PyObject *, int)
    int c_set_field "set_field" (PyObject *, PyObject *, int) except -1
    object c_cell "cell" (object, int)

cdef extern from "dicts.h":
    pass

cdef extern from "lookups.h":
    object (*item_by_class)(object, object)
    Py_ssize_t (*number_by_code)(object) noexcept
    void c_forget "forget" ()
    object c_dict_item "dict_item" (object, object, bint)
    object c_item "item" (PyObject *, PyObject *)
    object c_put_item "put_item" (object, object, object, bint)
    object c_get "get" (PyObject *, PyObject *, PyObject *)
    object c_get_one "get_one" (PyObject *, PyObject *)
    bint c_contains "contains" (PyObject *, PyObject *) except -1
    object c_isdisjoint "isdisjoint" (PyObject *, PyObject *)
    Py_ssize_t c_number_of "number_of" (object)
    bint c_truth "truth" (PyObject *) except -1
    bint c_same "same" (PyObject *, PyObject *) except -1
    bint c_equal "equal" (PyObject *, PyObject *) except -1
    bint c_unequal "unequal" (PyObject *, PyObject *) except -1

cdef extern from "structs.h":
    int cast_mould(int, object, list) except -1
    object c_new_struct "new_struct" (int, ...)

cdef dict numbers = {}
cdef list held = []


cdef object find(module, path):
    found = import_module(module)
    for name in path.split("."):
        if not hasattr(found, name):
            raise ImportError(f"{module}.{path} has gone since it was compiled")
        found = getattr(found, name)
    return found


cdef object key_of(function):
    code = function.__code__
    return function.__globals__.get("__name__"), code.co_qualname, code.co_firstlineno


cdef object unchanged(function, key):
    if not isinstance(function, FunctionType) or key_of(function) != key:
        raise ImportError(f"{key[0]}.{key[1]} has been replaced since it was compiled")
    return function


cdef Py_ssize_t number_for(function) noexcept:
    return numbers.get(key_of(function), -1)


cdef object prepare(names, kinds, functions, shapes):
    global number_by_code, struct_setattro
    number_by_code, struct_setattro = number_for, setattro_of(msgspec.defstruct("Mutable", [])())
    held.append((names, kinds))
    for place, name in enumerate(names):
        site_names[place] = <PyObject *>name
    for place, kind in enumerate(kinds):
        classes[place] = <PyObject *>kind
    for number, key in enumerate(functions):
        numbers[key] = number
    for number, (kind, count, keywords) in enumerate(shapes):
        stand_ins = [object() for _ in range(count + len(keywords))]
        cast_mould(number, kind(*stand_ins[:count], **dict(zip(keywords, stand_ins[count:]))), stand_ins)


cdef object c_blank(kind):
    return object.__new__(kind)


cdef object c_new_tuple(kind, values):
    return tuple.__new__(kind, values)
