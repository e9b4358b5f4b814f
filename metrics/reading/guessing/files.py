"""Guesses each file's layout, and which files hold references or sources."""

from dataclasses import replace

from ...core.read_spec import FileSpec
from ..layouts import LAYOUTS, layout_named
from ..layouts.plain import GROUPS, LINES, TABLE, header_names, reference_groups
from ..layouts.subtitles import SUBTITLES, TRANSCRIPT, have_same_cues
from ..layouts.unread import refuse_unread_format
from ..names import reference_rank, role_by_file_name, words_of
from ..opened import Format
from ..source import Source
from ..table import Role
from .draft import Draft


def with_format(source: Source, asked: FileSpec, is_alone: bool) -> FileSpec:
    opened = source.opened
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
    """By the files' names, and failing that by what each one seems to hold `alone`."""
    for draft, by_itself, named in zip(drafts, alone, _roles_by_file_name(drafts), strict=True):
        texts = {Role.REFERENCE, Role.OUTPUT}.intersection(by_itself.roles.values())
        if draft.spec.layout != TABLE.id and by_itself.having(Role.SOURCE) and not texts:
            draft.holds = Role.SOURCE
        elif named and not draft.holds and len(texts) < 2:
            draft.holds = named
            if draft.is_lines:
                draft.notes.append(f"By its name, {draft.table.name} holds the {named}s.")
    if Role.REFERENCE not in [each.holds for each in drafts]:
        _guess_by_columns(dict(zip(drafts, alone, strict=True)))


def _roles_by_file_name(drafts: list[Draft]) -> list[Role | None]:
    names = [each.source.opened.path.name for each in drafts]
    roles = list(map(role_by_file_name, names))
    if all(roles):  # "gold-set.ref" and "gold-set.a" share a word
        shared = set.intersection(*(set(words_of(name)) for name in names))
        own = [" ".join(w for w in words_of(name) if w not in shared) for name in names]
        if Role.REFERENCE in map(role_by_file_name, own):
            roles = list(map(role_by_file_name, own))
    return [
        Role.REFERENCE if (each.spec.layout, name) == ("kaldi", "text") else role
        for each, name, role in zip(
            drafts, (n.partition(".")[0] for n in names), roles, strict=True
        )
    ]


def _guess_by_columns(alone: dict[Draft, Draft]) -> None:
    """A table with references and no outputs is a file of references.

    But "answer" is the output in it if another table has references by a surer name, or the sources.
    """
    with_gold = [draft for draft, its in alone.items() if its.having(Role.REFERENCE)]
    bare = [each for each in with_gold if not each.holds and not alone[each].having(Role.OUTPUT)]
    surely = [
        draft
        for draft in with_gold
        if any(c.role or reference_rank(c.name) > 2 for c in alone[draft].having(Role.REFERENCE))
    ]
    with_sources = [each for each in bare if alone[each].having(Role.SOURCE)]
    gold = surely or (bare if len(bare) < 2 else with_sources if len(with_sources) == 1 else [])
    known = {t for each in gold for c in alone[each].having(Role.REFERENCE) for t in c.texts}
    for draft in bare if gold else ():
        is_copy = known.issuperset(alone[draft].having(Role.REFERENCE)[0].sample())
        is_gold = draft in gold or (is_copy and set(gold).isdisjoint(bare))
        draft.holds = Role.REFERENCE if is_gold else Role.OUTPUT


def better_layout(draft: Draft, drafts: list[Draft]) -> str | None:
    """Another layout for a file, where only the other files show that it needs one."""
    opened = draft.source.opened
    if draft.spec.layout == SUBTITLES.id:
        files = [each.source.opened for each in drafts if each.spec.layout == SUBTITLES.id]
        return None if have_same_cues(files) else TRANSCRIPT.id
    if draft.holds == Role.REFERENCE and draft.spec.layout == LINES.id:
        # Too many lines of references are groups, if there is one group for each output.
        sizes = [len(each.table) for each in drafts if each.holds == Role.OUTPUT]
        is_too_long = opened.text.rstrip().count("\n") >= max(sizes, default=0)
        if is_too_long and len(groups := reference_groups(opened)) in sizes and groups[1:]:
            return GROUPS.id
    return None
