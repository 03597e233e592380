"""Drives the shared library, named in GNOMON_LIBRARY, through a binding made from its header."""

import ctypes
import os
import unittest
from typing import Any

from c_header import CHeader, Variable

HEADER = CHeader(vulkan=False)
CONSTANTS = HEADER.constants
LIBRARY = ctypes.CDLL(os.environ["GNOMON_LIBRARY"])
TYPES: dict[str, Any] = {
    "void": None, "bool": ctypes.c_bool, "float": ctypes.c_float, "double": ctypes.c_double,
    "size_t": ctypes.c_size_t, "uint32_t": ctypes.c_uint32, "uint64_t": ctypes.c_uint64,
    **{name: ctypes.c_uint32 for name in HEADER.enum_types},
}


def type_of(variable: Variable) -> Any:
    result = ctypes.c_void_p if variable.type.endswith("*") else TYPES[variable.type]
    for extent in reversed(variable.extents):
        result *= extent
    return result


for struct, fields in HEADER.structs.items():
    layout = {"_fields_": [(field.name, type_of(field)) for field in fields]}
    TYPES[struct] = type(struct, (ctypes.Structure,), layout)
for symbol, function in HEADER.functions.items():
    getattr(LIBRARY, symbol).restype = type_of(Variable(function.result, "", ()))
    getattr(LIBRARY, symbol).argtypes = [type_of(parameter) for parameter in function.parameters]


class Refusal(Exception):
    """Holds the error's number and message."""


def call(name: str, *arguments: Any) -> Any:
    result = getattr(LIBRARY, f"gnomon_{name}")(*arguments)
    if isinstance(result, TYPES["gnomon_status"]) and result.error != 0:
        raise Refusal(result.error, ctypes.string_at(result.message).decode())
    return result


def fetch(result_type: Any, name: str, *arguments: Any) -> Any:
    """Calls a function whose last parameter is its result."""
    result = TYPES.get(result_type, result_type)()
    call(name, *arguments, ctypes.byref(result))
    return result


def rows(*numbers: float) -> Any:
    elements = (ctypes.c_double * 16)(*numbers)
    return call("matrix_from_doubles", elements, CONSTANTS["GNOMON_ROW_MAJOR"])


class FromPython(unittest.TestCase):
    def setUp(self) -> None:
        options = call("default_planner_options")
        options.methods = CONSTANTS["GNOMON_METHOD_RAYS_BIT"]
        self.planner = fetch(ctypes.c_void_p, "create_planner", ctypes.byref(options))
        self.addCleanup(call, "destroy_planner", self.planner)

    def plan(self) -> Any:
        camera = TYPES["gnomon_camera"](
            rows(1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, -6, 0, 0, 0, 1),
            rows(1, 0, 0, 0, 0, 2, 0, 0, 0, 0, -1.125, -1.125, 0, 0, -1, 0), 640, 320,
        )
        frame = TYPES["gnomon_frame"](ctypes.addressof(camera), 1)
        plan = fetch("gnomon_plan", "plan_frame", self.planner, ctypes.byref(frame))
        call("commit", self.planner)
        return plan

    def test_a_triangle_is_stored_once(self) -> None:
        corners = (ctypes.c_float * 9)(0, 0, 0, 1, 0, 0, 0, 0, 1)
        mesh = call("default_mesh_data")
        mesh.positions, mesh.vertex_count = ctypes.addressof(corners), 3
        geometry = call("default_geometry")
        geometry.mesh = fetch("gnomon_mesh_id", "add_mesh", self.planner, ctypes.byref(mesh))
        placed, light = call("default_caster_options"), call("default_light_options")
        for _ in range(2):
            fetch("gnomon_caster_id", "add_caster", self.planner, ctypes.byref(placed),
                  ctypes.byref(geometry))
        fetch("gnomon_light_id", "add_light", self.planner, ctypes.byref(light))

        plan = self.plan()
        uploads = (TYPES["gnomon_upload"] * plan.upload_count).from_address(plan.uploads)
        stats = fetch("gnomon_stats", "get_stats", self.planner)
        self.assertTrue(plan.resized)
        self.assertEqual(sum(upload.byte_count for upload in uploads), stats.bytes_uploaded)
        self.assertEqual((stats.triangles_stored, stats.lights_traced), (1, 1))
        self.assertFalse(self.plan().resized)

    def test_a_stale_handle_is_refused(self) -> None:
        options = call("default_light_options")
        light = fetch("gnomon_light_id", "add_light", self.planner, ctypes.byref(options))
        call("remove_light", self.planner, light)
        with self.assertRaises(Refusal) as refusal:
            call("remove_light", self.planner, light)
        self.assertEqual(refusal.exception.args[0], CONSTANTS["GNOMON_ERROR_STALE_HANDLE"])

    def test_shader_text_arrives(self) -> None:
        options = call("default_receiver_options")
        text = fetch(ctypes.c_void_p, "receiver_library", CONSTANTS["GNOMON_LANGUAGE_WGSL"],
                     ctypes.byref(options))
        self.addCleanup(call, "free_text", text)
        self.assertIn(b"fn gnomon_visibility", ctypes.string_at(text))

    def test_every_pointer_of_every_call_may_be_null_only_where_the_header_says(self) -> None:
        optional = {("add_caster", "geometry"), ("get_views", "views"),
                    ("prepare_mesh", "allocator"), ("prepared_mesh_from_bytes", "allocator")}
        for symbol, function in HEADER.functions.items():
            name = symbol.removeprefix("gnomon_")
            for null in function.parameters if function.result == "gnomon_status" else []:
                if not null.type.endswith("*") or (name, null.name) in optional:
                    continue
                arguments = [None if p is null else self.blank(p) for p in function.parameters]
                with self.subTest(f"{name}: {null.name}"):
                    self.assertRaisesRegex(Refusal, f"`{null.name}` is null", call, name, *arguments)

    def blank(self, parameter: Variable) -> Any:
        if parameter.type == "gnomon_planner*":
            return self.planner
        if parameter.type.endswith("*"):
            return ctypes.create_string_buffer(4096)
        return type_of(parameter)()


if __name__ == "__main__":
    unittest.main()
