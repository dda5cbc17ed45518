"""Markdown tables, printed as they are measured, with each ratio held to its floor."""


class Tables:
    def __init__(self):
        self.missed = 0

    def heading(self, title, *columns):
        print(f"\n## {title}\n\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|", flush=True)

    def row(self, *cells):
        print(f"| {' | '.join(map(str, cells))} |", flush=True)

    def held(self, value, *, most=float("inf"), least=0):
        if least <= value <= most:
            return f"{value:.2f}" if value < 5 else f"{value:.1f}"
        self.missed += 1
        return f"**{value:.2f}: missed**"
