"""Bakes through ctypes under a locale with a decimal comma, and writes the voxels to a file."""

import ctypes as c
import locale
import sys


class Error(c.Structure):
    _fields_ = [("status", c.c_int), ("located", c.c_bool), ("message", c.c_char * 4096)]


# Each struct's first fields, and room for the others, which stay zero.
class Subject(c.Structure):
    _fields_ = [("path", c.c_char_p), ("data", c.c_char_p), ("size", c.c_size_t),
                ("rest", c.c_char * 256)]


class Rows(c.Structure):
    _fields_ = [("level", c.c_uint), ("first", c.c_uint64), ("count", c.c_uint64),
                ("row_bytes", c.c_uint64), ("offset", c.c_uint64), ("data", c.c_void_p)]


Receive = c.CFUNCTYPE(c.c_bool, c.c_void_p, c.POINTER(Rows))


class BakeParams(c.Structure):
    _fields_ = [("box", c.c_void_p), ("decode_blocks", c.c_bool), ("seed", c.c_uint32),
                ("frame", c.c_uint32), ("input", c.c_size_t), ("receive", Receive),
                ("rest", c.c_char * 256)]


def main(library_path: str, preset_path: str, voxels_path: str) -> None:
    locale.setlocale(locale.LC_ALL, "")
    assert locale.localeconv()["decimal_point"] == ","
    library = c.CDLL(library_path)
    library.volbake_open.restype = library.volbake_device_open.restype = c.c_void_p
    library.volbake_bake.restype = library.volbake_write.restype = c.c_bool
    with open(preset_path, "rb") as file:
        preset = file.read()

    error = Error()
    subject = Subject(b"python.yaml", preset, len(preset))
    job = c.c_void_p(library.volbake_open(c.byref(subject), None, c.byref(error)))
    assert job, error.message
    device = c.c_void_p(library.volbake_device_open(None, c.byref(error)))
    assert device, error.message
    with open(voxels_path, "wb") as voxels:
        def receive(_: int, rows: "c._Pointer[Rows]") -> bool:
            return voxels.write(c.string_at(rows[0].data, rows[0].count * rows[0].row_bytes)) > 0
        params = BakeParams(receive=Receive(receive))
        assert library.volbake_bake(device, job, c.byref(params), c.byref(error)), error.message
    written = library.volbake_write(device, c.byref(job), c.c_size_t(1), None, c.byref(error))
    assert written, error.message
    library.volbake_close(job)
    library.volbake_device_close(device)
    assert locale.localeconv()["decimal_point"] == ","


if __name__ == "__main__":
    main(*sys.argv[1:])
