"""Words of a command, and the gaps in them that only running a script would fill."""

from collections.abc import Hashable

from composer.base.files import ReadingRule
from composer.base.findings import Finding, Position
from composer.base.record import Record

# Stands for a gap in a word's text. No shell word can hold it.
HOLE = "\0"

UNKNOWN_ARGUMENT = ReadingRule(
    "unknown-argument",
    "error",
    """Scripts are never run, so an argument, a command or a file that comes from the caller or from
    a program is not known, and a pass would say nothing of it. The rest is still checked. One word
    for a flag that cannot change the overcloud, such as `--log-file`, is a note.""",
    """
    - $ compose-env check --release train --script deploy.sh
    + $ compose-env check --release train --script deploy.sh --var SITE=prod
      # deploy.sh
      openstack overcloud deploy --templates -e $SITE.yaml
      # prod.yaml
      parameter_defaults: {TimeZone: UTC}
    """,
)


class Gap(Record):
    # What fills it, as a message says it: "$SITE", "the output of find".
    cause: str
    # The variable that `--var` can fill it through.
    variable: str = ""
    # The file or folder that would fill it, if that were here.
    path: str = ""
    # Whether it is sure to be some text without blanks, as a date or a process's number is.
    one_word: bool = False
    # Whether it stands for any number of arguments, and not for a part of one.
    many: bool = False
    # The same for gaps that hold the very same text.
    origin: Hashable = None
    # A condition whose outcome would settle it, in whole or in part.
    choice: Hashable = None
    # The program whose output it is, or is made from.
    program: str = ""

    def finding(self, position: Position, subject: str) -> Finding:
        message = f"{subject} depends on {self.cause}, which is known only when the script runs."
        if self.path:
            message = f"{subject} depends on {self.path}, which is not here."
            fix = "Commit it, or say where it is with --map FROM=TO."
        elif self.variable:
            fix = f"Supply it with --var {self.variable}=VALUE."
        else:
            fix = "Write it out, or assign it to a variable and supply that with --var NAME=VALUE."
        return UNKNOWN_ARGUMENT.finding(position, self.path or self.cause, message, fix)


class Word(Record):
    text: str
    position: Position
    # One for each HOLE in `text`.
    gaps: tuple[Gap, ...] = ()
