"""Guesses each file's layout, and which files hold references or sources."""

from dataclasses import replace

from ...core.read_spec import FileSpec
from ..input_file import InputFile
from ..layouts import LAYOUTS, layout_named
from ..layouts.plain import GROUPS, LINES, TABLE, header_names, reference_groups
from ..layouts.subtitles import SUBTITLES, TRANSCRIPT, have_same_cues
from ..layouts.unread import refuse_unread_format
from ..names import reference_rank, role_by_file_name, words_of
from ..opened import Format
from ..table import Role
from .draft import Draft


def with_format(file: InputFile, asked: FileSpec, is_alone: bool) -> FileSpec:
    """Fills in a file's layout and encoding, and for a table its separator, sheet and header."""
    opened = file.opened
    if not asked.layout:
        refuse_unread_format(opened)
    layout = layout_named(asked.layout or next(n for n, it in LAYOUTS.items() if it.fits(opened)))
    if is_alone and not asked.layout and layout.id in (LINES.id, "kaldi"):
        # One file of lines has no references, so a table is the likelier reading.
        has_tabs = bool(opened.head) and all("\t" in line for line in opened.head[:5])
        is_table = opened.format == Format.JSON or has_tabs or header_names(opened)
        layout = TABLE if is_table or asked.header is not None else layout
    if layout.is_table:
        return replace(opened.suggest(asked), layout=layout.id)
    encoding = opened.encoding if opened.is_text else None
    return replace(
        asked, name=opened.name, layout=layout.id, encoding=encoding, header=None, sheet=None
    )


def guess_file_roles(drafts: list[Draft], alone: list[Draft]) -> None:
    """Finds the files of references and of sources, by their names or else by their columns.

    `alone` has each file with the roles that its columns would get if it were the only file.
    """
    for draft, by_itself, named in zip(drafts, alone, _roles_by_file_name(drafts), strict=True):
        sides = {Role.REFERENCE, Role.OUTPUT}.intersection(by_itself.roles.values())
        if draft.spec.layout != TABLE.id and by_itself.having(Role.SOURCE) and not sides:
            draft.holds = Role.SOURCE
        elif named and not draft.holds and len(sides) < 2:  # with both, its name says nothing
            draft.holds = named
            if draft.is_lines:
                draft.notes.append(f"By its name, {draft.table.name} holds the {named}s.")
    if Role.REFERENCE not in [each.holds for each in drafts]:
        _guess_by_columns(dict(zip(drafts, alone, strict=True)))


def _roles_by_file_name(drafts: list[Draft]) -> list[Role | None]:
    names = [each.file.opened.path.name for each in drafts]
    roles = list(map(role_by_file_name, names))
    if all(roles):  # "gold-set.ref" and "gold-set.a" share a word
        shared = set.intersection(*(set(words_of(name)) for name in names))
        own = [" ".join(w for w in words_of(name) if w not in shared) for name in names]
        if Role.REFERENCE in map(role_by_file_name, own):
            roles = list(map(role_by_file_name, own))
    for at, draft in enumerate(drafts):
        if draft.spec.layout == "kaldi" and names[at].partition(".")[0] == "text":
            roles[at] = Role.REFERENCE  # Kaldi's name for the true transcripts
    return roles


def _guess_by_columns(alone: dict[Draft, Draft]) -> None:
    """Takes a table that seems to have references and no outputs for a file of references.

    Its "answer" is an output instead if another table has a better claim to be that file.
    """
    references = {draft: its.having(Role.REFERENCE) for draft, its in alone.items()}
    with_references = [draft for draft in alone if references[draft]]
    undecided = [d for d in with_references if not d.holds and not alone[d].having(Role.OUTPUT)]
    plainly_named = [
        draft
        for draft in with_references
        if any(each.role or reference_rank(each.name) > 2 for each in references[draft])
    ]
    with_sources = [draft for draft in undecided if alone[draft].having(Role.SOURCE)]
    if plainly_named:
        gold = plainly_named
    elif len(undecided) == 1:
        gold = undecided
    elif len(with_sources) == 1:
        gold = with_sources
    else:
        return
    known = {text for draft in gold for column in references[draft] for text in column.texts}
    for draft in undecided:
        is_copy = known.issuperset(references[draft][0].sample())
        is_gold = draft in gold or (is_copy and set(gold).isdisjoint(undecided))
        draft.holds = Role.REFERENCE if is_gold else Role.OUTPUT


def better_layout(draft: Draft, drafts: list[Draft]) -> str | None:
    """Another layout for a file, where only the other files show that it needs one."""
    opened = draft.file.opened
    if draft.spec.layout == SUBTITLES.id:
        files = [each.file.opened for each in drafts if each.spec.layout == SUBTITLES.id]
        return None if have_same_cues(files) else TRANSCRIPT.id
    if draft.holds == Role.REFERENCE and draft.spec.layout == LINES.id:
        # Too many lines of references are groups, if there is one group for each output.
        sizes = [len(each.table) for each in drafts if each.holds == Role.OUTPUT]
        is_too_long = opened.text.rstrip().count("\n") >= max(sizes, default=0)
        if is_too_long and len(groups := reference_groups(opened)) in sizes and groups[1:]:
            return GROUPS.id
    return None
