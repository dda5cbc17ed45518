"""Spares Jinja's compiler needless work, as compiling is much of a run with an empty cache."""

from collections.abc import Iterable, Sequence

from jinja2 import nodes
from jinja2.compiler import CodeGenerator, DependencyFinderVisitor


class LeanGenerator(CodeGenerator):
    def pull_dependencies(self, body: Iterable[nodes.Node]) -> None:
        """Jinja wraps each filter in a guard, which only one that is missing needs."""
        used, jinja = DependencyFinderVisitor(), self.environment
        for node in body:
            used.visit(node)
        if not (used.filters <= jinja.filters.keys() and used.tests <= jinja.tests.keys()):
            super().pull_dependencies(body)
            return
        for table, variables, names in (
            ("filters", self.filters, used.filters),
            ("tests", self.tests, used.tests),
        ):
            for name in sorted(names):
                variable = variables.setdefault(name, self.temporary_identifier())
                self.writeline(f"{variable} = environment.{table}[{name!r}]")


def remember_walk(template: nodes.Template, every_node: Sequence[nodes.Node]) -> None:
    """The compiler walks the whole file three times in search of blocks and imports."""
    vars(template)["find_all"] = lambda kind: (x for x in every_node if isinstance(x, kind))
    for node in every_node:
        _remember_children(node)


def _remember_children(node: nodes.Node) -> None:
    walk = node.iter_child_nodes
    children = tuple(walk())
    vars(node)["iter_child_nodes"] = lambda **part: walk(**part) if part else iter(children)
