"""Fails when the C++ API has a field, value, constant or call that the C API lacks.

To add a field: put it in the struct in gnomon.h and in that struct's list in src/c/twins.h.
To add a call: declare it in gnomon.h and define it in src/c, as its neighbours are.
"""

import json
import re
import subprocess
import unittest
from collections import Counter
from typing import Any, Iterator

from c_header import ROOT, CHeader

Node = dict[str, Any]
HEADERS = "".join(
    f"#include <gnomon/{path.name}>\n" for path in sorted((ROOT / "include/gnomon").glob("*.h"))
)

# C names that the rule in c_name does not give: one for each overload.
RENAMED = {
    "Planner::create": ["create_planner"],
    "Planner::atlas": ["get_atlas"],
    "Planner::receiver_capacity": ["get_receiver_capacity"],
    "Planner::add_mesh": ["add_mesh", "add_prepared_mesh"],
    "Planner::add_caster": ["add_caster", "add_caster"],
    "Planner::invalidate": ["invalidate", "invalidate_all"],
    "Planner::plan": ["plan_frame"],
    "Planner::stats": ["get_stats"],
    "Planner::light_state": ["get_light_state"],
    "Planner::views": ["get_views"],
    "PreparedMesh::bytes": ["prepared_mesh_bytes"],
    "PreparedMesh::from_bytes": ["prepared_mesh_from_bytes"],
    "with_preset": ["apply_preset"],
    "with_quality": ["apply_quality"],
    "matrix_from": ["matrix_from_floats"],
    "kIdentity": ["identity_matrix"],
    "kOpenGlConventions": ["opengl_conventions"],
    "kWebGpuConventions": ["webgpu_conventions"],
    "shaders::command_shader": ["command_shader_text"],
    "vulkan::BackendOptions": ["vulkan_options"],
    "vulkan::enable_features": ["vulkan_enable_features", "vulkan_enable_features"],
    "vulkan::Backend::stats": ["vulkan_get_stats"],
    "vulkan::phase_use": ["vulkan_get_phase_use"],
    "MeshData::indices": ["indices16"],
}
# Conveniences that C has in another form, such as a _BIT constant or INFINITY.
CPP_ONLY = {
    "Handle", "Indices", "Result", "Status::or_else", "vector_from", "kUnlimited", "filter_bit",
    "method_bit", "MeshData::triangle_count", "Geometry::translucent",
}


def parse_cpp() -> Iterator[Node]:
    """The namespaces called gnomon."""
    dump = subprocess.run(
        ["clang++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "include", "-x", "c++", "-",
         "-Xclang", "-ast-dump=json", "-Xclang", "-ast-dump-filter=gnomon"],
        input=HEADERS, capture_output=True, text=True, check=True,
    ).stdout
    for text in re.findall(r"^\{$.*?^\}$", dump, re.MULTILINE | re.DOTALL):
        node = json.loads(text)
        if node["kind"] == "NamespaceDecl" and node["name"] == "gnomon":
            yield node


def public_declarations(scope: Node, prefix: str = "") -> Iterator[tuple[str, Node]]:
    public = scope.get("tagUsed") != "class"
    for node in scope.get("inner", []):
        if node["kind"] == "AccessSpecDecl":
            public = node["access"] == "public"
        name = node.get("name", "")
        if not public or node.get("isImplicit") or not name or name.startswith("operator"):
            continue
        if name == "detail" or prefix + name in CPP_ONLY:
            continue
        yield prefix + name, node
        if node["kind"] in ("NamespaceDecl", "CXXRecordDecl"):
            yield from public_declarations(node, f"{prefix}{name}::")


def c_name(qualified: str) -> str:
    """vulkan::Backend::add_mesh is vulkan_add_mesh, and kMaxCameras is max_cameras."""
    name = re.sub(r"\b(shaders|Planner|Backend)::|\bk(?=[A-Z])", "", qualified)
    name = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|::", "_", name)
    return RENAMED.get(qualified, [name.lower()])[0]


C = CHeader(vulkan=True)
CPP = [pair for namespace in parse_cpp() for pair in public_declarations(namespace)]
GLUE = "".join(path.read_text() for path in (ROOT / "src/c").glob("*.*"))


def of_kind(*kinds: str) -> list[tuple[str, Node]]:
    return [(name, node) for name, node in CPP if node["kind"] in kinds]


class Parity(unittest.TestCase):
    maxDiff = None

    def test_the_headers_were_read(self) -> None:
        self.assertLessEqual(
            {"LightOptions::range", "Planner::commit", "vulkan::Backend::draw", "Method"},
            {name for name, _ in CPP},
        )

    def test_every_field_is_there(self) -> None:
        missing = []
        for name, _ in of_kind("FieldDecl"):
            owner, field = name.rsplit("::", 1)
            fields = [f.name for f in C.structs.get(f"gnomon_{c_name(owner)}", [])]
            if RENAMED.get(name, [field])[0] not in fields:
                missing.append(name)
        self.assertEqual(missing, [])

    def test_every_field_is_copied(self) -> None:
        lists = dict(re.findall(r"GNOMON_TWINS\((\w+),(.*?)\);", GLUE, re.DOTALL))
        by_hand = set(re.findall(r"\b(?:to|from|copy|copies\[i\]|frame|depths\[i\])\.(\w+)", GLUE))
        by_hand |= set(re.findall(r"options->(\w+)", GLUE))
        cpp_types = {name: node["type"]["qualType"] for name, node in of_kind("FieldDecl")}
        missing = []
        for name, cpp_type in cpp_types.items():
            owner, field = name.rsplit("::", 1)
            listed = re.findall(r"\w+", lists.get(f"gnomon_{c_name(owner)}", ""))
            differs = re.search(r"span|optional|function|Indices|Drawer|\bAllocator", cpp_type)
            if field not in (by_hand if differs else listed) and owner != "vulkan::Allocator":
                missing.append(name)
        self.assertEqual(missing, [])

    def test_every_call_is_there(self) -> None:
        calls = of_kind("FunctionDecl", "CXXMethodDecl", "FunctionTemplateDecl")
        missing = []
        for name, overloads in Counter(name for name, _ in calls).items():
            twins = RENAMED.get(name, [c_name(name)])
            if len(twins) != overloads or any(f"gnomon_{t}" not in C.functions for t in twins):
                missing.append(name)
        self.assertEqual(missing, [])

    def test_enumerations_and_constants_are_equal(self) -> None:
        pairs = [
            (f"{name}::{value['name']}", c_name(f"{name}::{value['name']}"))
            for name, node in of_kind("EnumDecl")
            for value in node["inner"]
        ]
        pairs += [
            (name, c_name(name))
            for name, _ in of_kind("VarDecl")
            if f"gnomon_{c_name(name)}" not in C.functions
        ]
        pairs += [
            (f"{bit}_bit(gnomon::{name})", f"{twin}_bit")
            for name, twin in pairs
            if (bit := name.split("::")[0].lower()) in ("filter", "method")
            and name != "Method::Automatic"
        ]
        checks = "".join(
            f"static_assert(uint64_t(gnomon::{name}) == GNOMON_{twin.upper()});\n"
            for name, twin in pairs
        )
        compiled = subprocess.run(
            ["clang++", "-std=c++20", "-fsyntax-only", "-I", ROOT / "include", "-x", "c++", "-"],
            input=f"{HEADERS}#include <gnomon/gnomon.h>\n{checks}", capture_output=True, text=True,
        )
        self.assertEqual(compiled.stderr, "")

    def test_the_header_suits_binding_generators(self) -> None:
        self.assertNotRegex(C.code, r"\bunion\b|#define \w+\(|\w\s*:\s*\d+;|\.\.\.")


if __name__ == "__main__":
    unittest.main()
