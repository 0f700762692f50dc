/* A word looked up in a small dict, without the calls that CPython makes on the way.

   This reads CPython's own layout, so it serves only the versions that it has been tested on. */

#define UNSURE ((PyObject *)1)

#if PY_VERSION_HEX < 0x030F0000 && !defined(Py_GIL_DISABLED) && !defined(PYPY_VERSION)

typedef struct {
    Py_ssize_t references;
    uint8_t log2_size, log2_index_bytes, kind;
    uint32_t version;
    Py_ssize_t usable, entries;
    int8_t places[8]; /* as many as the size, and then the entries */
} Keys;

#define ONLY_WORDS 1
#define NEVER_USED -1

/* The value, borrowed; or NULL if there is none; or UNSURE. It runs no Python. */
static inline PyObject *glance(PyObject *dict, PyObject *key) {
    const Keys *keys = (const Keys *)((PyDictObject *)dict)->ma_keys;
    if (RARELY(!PyUnicode_CheckExact(key) || keys->kind != ONLY_WORDS || keys->log2_size > 7))
        return UNSURE;
    Py_hash_t hash = ((PyASCIIObject *)key)->hash;
    if (RARELY(hash == -1))
        return UNSURE;
    const int8_t *places = (const int8_t *)keys + offsetof(Keys, places);
    size_t mask = ((size_t)1 << keys->log2_size) - 1, perturb = (size_t)hash;
    PyObject *const *entries = (PyObject *const *)(places + mask + 1);
    for (size_t probe = perturb & mask;; perturb >>= 5, probe = (probe * 5 + perturb + 1) & mask) {
        int place = places[probe];
        if (place == NEVER_USED)
            return NULL;
        if (place >= 0 && USUALLY(entries[2 * place] == key))
            return entries[2 * place + 1];
        if (place >= 0 && ((PyASCIIObject *)entries[2 * place])->hash == hash)
            return UNSURE;
    }
}

#else
#define glance(dict, key) UNSURE
#endif
