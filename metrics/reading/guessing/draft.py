"""One file's spec while the guesses fill it in."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache

from ...core.errors import AmbiguousInput, Answer, Setting
from ...core.read_spec import FileSpec
from ...core.wording import quoted
from ..input_file import InputFile
from ..table import Column, Role, one_of
from .contents import kind_of


class Draft:
    """A file's table, and the roles given to its columns so far. The user's choices never change."""

    def __init__(self, file: InputFile, spec: FileSpec) -> None:
        self.file, self.spec, self.table = file, spec, file.table(spec)
        self.is_lines = self.table.lines is None  # a file with a segment a line, and no columns
        self.chosen = {
            self.table.required_column(name): one_of(Role, role)
            for name, role in spec.columns.items()
        }
        self.roles = {each: each.role for each in self.table.columns if each.role} | self.chosen
        self.holds = one_of(Role, spec.role) if spec.role else None  # as a whole file
        if self.is_lines and self.chosen:
            (self.holds,) = self.chosen.values()
        self.is_left_out = all(self.chosen.get(c) == Role.IGNORE for c in self.table.columns)
        self.kind = cache(kind_of)
        self.ids: list[Column] = []  # in the order that another file has them, if one does
        self.group, self.join = spec.group, spec.join
        self.splits: dict[Column, str] = {}
        self.notes: list[str] = []
        self.questions: list[AmbiguousInput] = []

    @property
    def open_columns(self) -> list[Column]:
        """The columns that have no role yet."""
        return [column for column in self.table.columns if column not in self.roles]

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self.table.columns if self.roles.get(column) in roles]

    def guessed(self, *roles: Role) -> list[Column]:
        """The columns of these roles that neither the user nor the layout settled."""
        return [each for each in self.having(*roles) if not each.role and each not in self.chosen]

    def give(self, role: Role, *columns: Column) -> None:
        self.roles |= {column: role for column in columns if column not in self.chosen}

    def follows(self, column: Column, *roles: Role) -> bool:
        """Whether a column with one of these roles stands to its left."""
        columns = self.table.columns
        return any(self.roles.get(each) in roles for each in columns[: columns.index(column)])

    def is_first(self, column: Column) -> bool:
        """Whether it stands before all references and outputs."""
        return not self.follows(column, Role.REFERENCE, Role.OUTPUT)

    def note(self, text: str) -> None:
        self.notes.append(f"{self.table.name}: {text}")

    def ask(self, text: str, answers: list[Answer]) -> None:
        self.questions.append(AmbiguousInput(f"{self.table.name}: {text}", "--column", answers))

    def answer(self, roles: Mapping[Column, Role], label: str = "") -> Answer:
        """An answer that gives columns these roles. Without a label, it shows the first's name."""
        settings = (Setting("column", r, self.key_of(c), self.table.name) for c, r in roles.items())
        return Answer(label or quoted(next(iter(roles)).title), tuple(settings))

    def other_sheets(self) -> list[Answer]:
        """Answers that look for the texts in another sheet, or another list of a JSON file."""
        sheets = self.file.opened.sheets if self.spec.layout == "table" else []
        others = [each for each in sheets if each != (self.spec.sheet or sheets[0])]
        return [Answer.of(f"Look in {quoted(each)}", "sheet", each) for each in others]

    def key_of(self, column: Column) -> str:
        """Its name, or its path where several nested fields end in the same key."""
        ends = [each.path[-1] for each in self.table.columns if len(each.path) == 2]
        is_shared = len(column.path) == 2 and ends.count(column.path[-1]) > 1
        return column.title if is_shared else column.name

    def finished(self) -> FileSpec:
        """The spec, with every guess filled in."""
        roles = {c: self.roles.get(c, Role.IGNORE) for c in [*self.ids, *self.table.columns]}
        # A system is named as the spec names its column, so "small.text" and "large.text" differ.
        leaves = [each.path[-1] for each in self.having(Role.OUTPUT) if each.path]
        keys = {
            column: self.key_of(column)
            if role == Role.OUTPUT and column.path and leaves.count(column.path[-1]) > 1
            else column.name
            for column, role in roles.items()
        }
        return replace(
            self.spec,
            role=self.holds,
            columns={keys[column]: role for column, role in roles.items()},
            splits={keys[column]: how for column, how in self.splits.items()},
            group=self.group,
            join=self.join,
        )
