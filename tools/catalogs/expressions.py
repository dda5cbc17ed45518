"""Jinja's expressions, in the forms that composer.templates.expression reads."""

import ast

from jinja2 import nodes

from composer.templates.expression import FUNCTIONS, METHODS

_OPERATORS = {"eq": "==", "ne": "!=", "in": "in", "notin": "not in"}


def written(node: nodes.Expr) -> str:
    # Unparsing takes out the needless brackets.
    return ast.unparse(ast.parse(_bracketed(node)))


def names_in(node: nodes.Expr) -> set[str]:
    return {
        each.name for each in (node, *node.find_all(nodes.Name)) if isinstance(each, nodes.Name)
    }


def changed_by(node: nodes.Expr) -> str:
    """The variable whose list or map the expression changes, if any."""
    method = node.node if isinstance(node, nodes.Call) else None
    changes = isinstance(method, nodes.Getattr) and method.attr in ("append", "pop", "update")
    return method.node.name if changes else ""


def may_fail(node: nodes.Expr) -> bool:
    """Whether roles data or network data of an odd shape could make it raise."""
    return not changed_by(node) and any(map(_is_risk, (node, *node.find_all(nodes.Node))))


def _is_risk(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Operand):
        return node.op in ("in", "notin") and _is_data(node.expr)
    if isinstance(node, nodes.Filter):
        return node.name == "iterated" and _is_data(node.node)
    return isinstance(node, (nodes.Getattr, nodes.Getitem)) and _is_data(node.node)


def _is_data(node: nodes.Node) -> bool:
    """Whether it is something that a role or network holds, and need not hold."""
    if isinstance(node, nodes.Filter):
        return _is_data(node.node)
    if isinstance(node, nodes.Name):
        return node.name in ("_role_networks", "_subnets")
    if isinstance(node, nodes.Getattr) and node.attr in ("name", "name_lower"):
        return False
    return isinstance(node, (nodes.Getattr, nodes.Getitem)) and bool(
        names_in(node) & {"role", "network"}
    )


def _bracketed(node: nodes.Expr) -> str:
    return f"({_bare(node)})"


def _listed(items: list[nodes.Expr]) -> str:
    return "".join(f"{_bracketed(item)}, " for item in items)


def _bare(node: nodes.Expr) -> str:
    if isinstance(node, (nodes.Filter, nodes.Test)):
        assert node.name in FUNCTIONS, node
        return f"{node.name}({_listed([node.node, *node.args])})"
    if isinstance(node, nodes.Call):
        assert getattr(node.node, "attr", None) in METHODS or node.node.name in FUNCTIONS
        return f"{_bare(node.node)}({_listed(node.args)})"
    if isinstance(node, nodes.Compare):
        (other,) = node.ops
        return f"{_bracketed(node.expr)} {_OPERATORS[other.op]} {_bracketed(other.expr)}"
    if isinstance(node, (nodes.And, nodes.Or, nodes.Add, nodes.Sub)):
        return f"{_bracketed(node.left)} {node.operator} {_bracketed(node.right)}"
    return _FORMS[type(node)](node)


_FORMS = {
    nodes.Const: lambda node: repr(node.value),
    nodes.Name: lambda node: node.name,
    nodes.Neg: lambda node: f"0 - {_bracketed(node.node)}",
    nodes.Getattr: lambda node: f"{_bracketed(node.node)}.{node.attr}",
    nodes.Getitem: lambda node: f"{_bracketed(node.node)}[{_bracketed(node.arg)}]",
    nodes.Not: lambda node: f"not {_bracketed(node.node)}",
    nodes.Concat: lambda node: f"joined({_listed(node.nodes)})",
    nodes.List: lambda node: f"[{_listed(node.items)}]",
    nodes.Tuple: lambda node: _listed(node.items),
    nodes.Dict: lambda node: (
        "{" + ", ".join(f"{_bracketed(i.key)}: {_bracketed(i.value)}" for i in node.items) + "}"
    ),
    nodes.CondExpr: lambda node: (
        f"{_bracketed(node.expr1)} if {_bracketed(node.test)} else {_bracketed(node.expr2)}"
    ),
}
