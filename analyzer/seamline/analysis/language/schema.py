"""The keys of a vocabulary file."""

import re
from collections.abc import Mapping
from typing import Annotated, Self

import Stemmer
from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from seamline.common.rulefiles import Regex, RuleModel, compile_regex

FIELDS = (
    "objective",
    "acceptance",
    "current_state",
    "decisions",
    "evidence",
    "constraints",
    "owner",
    "next_action",
    "open_questions",
    "escalation_route",
    "required_evidence",
)

# Words and phrases, as a list or as one text with commas between them.
Words = str | tuple[str, ...]
# A regular expression, or a list of them of which any may match.
Alternatives = str | Annotated[tuple[str, ...], Field(min_length=1)]
# Not the braces of `\p{greek}` or `\x{a0}`.
_PART = re.compile(r"(?<!\\[pPx])(?<!\\)\{([a-z_]+)\}")


def listed(words: Words) -> list[str]:
    return [word.strip() for word in (words.split(",") if isinstance(words, str) else words) if word.strip()]


def _known_stemmer(name: str) -> str:
    if name not in Stemmer.algorithms():
        raise ValueError(f"no stemmer '{name}'; there are {', '.join(Stemmer.algorithms())}")
    return name


def _known_fields(labels: dict[str, Words]) -> dict[str, Words]:
    if unknown := sorted(labels.keys() - set(FIELDS)):
        raise ValueError(f"no field '{unknown[0]}'; there are {', '.join(FIELDS)}")
    return labels


def _either(alternatives: Alternatives) -> str:
    return alternatives if isinstance(alternatives, str) else "|".join(alternatives)


class NamedPattern(RuleModel):
    """A pattern with examples, written as the pattern sees them. They are checked when the file is loaded."""

    name: str
    regex: Alternatives
    """`{name}` stands for one of the file's `pattern_parts`."""
    matches: str
    near_miss: str

    def expanded(self, parts: Mapping[str, Alternatives]) -> str:
        regex = _either(self.regex)
        if unknown := [name for name in _PART.findall(regex) if name not in parts]:
            raise ValueError(f"pattern '{self.name}' uses '{unknown[0]}', which is not in pattern_parts")
        return _PART.sub(lambda found: f"(?:{_either(parts[found[1]])})", regex)


_Pattern = Annotated[
    Annotated[NamedPattern, Tag("[named]")] | Annotated[Regex, Tag("[plain]")],
    Discriminator(lambda value: "[plain]" if isinstance(value, str) else "[named]"),
]
Patterns = tuple[_Pattern, ...]


class WordClasses(RuleModel):
    """Words by the part they play, in every form that they take."""

    function: Words = ()
    """Words that carry no subject matter. They also tell which language a text is in."""
    determiners: Words = ()
    subjects: Words = ()
    """Pronouns that start a clause."""
    speakers: Words = ()
    """Words for the speaker and the person spoken to."""
    selectors: Words = ()
    """Ask which one is meant."""
    fillers: Words = ()
    """Passed over at the start of a clause."""
    vague: Words = ()
    """Too general to identify what a constraint is about."""
    commands: Words = ()
    """Verbs that may open a request, beyond those in `actions` and `lookups`."""
    conjunctions: Words = ()
    breaks: Words = ()
    """Start a new clause."""
    reasons: Words = ()
    """Start a clause that explains and does not instruct."""
    joiners: Words = ()
    """Continue a clause after a comma."""
    conditions: Words = ()
    negations: Words = ()
    exclusions: Words = ()
    """Rule something out without a negation."""
    preserving: Words = ()
    """Say that something stays as it is."""
    restrictions: Words = ()
    waivers: Words = ()
    """Lift a rule."""
    approvals: Words = ()
    at_most: Words = ()
    at_least: Words = ()
    before: Words = ()
    after: Words = ()
    revisions: Words = ()
    """Mark a change of mind."""
    assents: Words = ()
    shifts: Words = ()
    """Open another subject."""
    replies: Words = ()
    """Speak of the answer's form, not of the work."""
    recipients: Words = ()
    """Someone whom work can be passed to."""
    towards: Words = ()
    """Stand before the name of a recipient."""
    time_zones: Words = ()
    universals: Words = ()
    """Take in every one of a kind."""
    for_now: Words = ()
    """Mark a rule that a later request may lift."""


class Phrasing(RuleModel):
    """RE2 patterns over one clause: lower case, no accents, `spellings` applied, and `#` for each value."""

    bans: Patterns = ()
    demands: Patterns = ()
    soft_bans: Patterns = ()
    """Count only beside a request, and not in a narrative."""
    soft_demands: Patterns = ()
    foreign_bans: Patterns = ()
    """Mark a ban in a language that has no vocabulary. These see the text as it was written, in lower case."""
    summaries: Patterns = ()
    """Open a message that a framework wrote in the place of earlier turns. These too see the text in lower case."""
    chatter: Patterns = ()
    """Looks like a constraint and is none."""
    narrative: Patterns = ()
    """Tells what happened or how things are."""
    requests: Patterns = ()
    """Asks for work other than by a bare imperative."""
    holds: Patterns = ()
    """Stops the work short of its last step, for someone to look."""
    reports: Patterns = ()
    """Says what the receiver is to send back."""
    manners: Patterns = ()
    """Opens a phrase that says how the work is to be done."""
    obstacles: Patterns = ()
    """The assistant says that something stands in the way."""
    concessions: Patterns = ()
    """The user gives way after an objection."""
    doubts: Patterns = ()
    """States an open question."""
    lacks: Patterns = ()
    """A receiver saying that it needs something."""
    offers: Patterns = ()
    """A receiver offering more, or asking what the user prefers."""
    announcements: Patterns = ()
    """The speaker passes the work on."""
    referrals: Patterns = ()
    """The same, but only if an agent or one of the `recipients` follows."""
    hedges: Patterns = ()
    """Turn an announcement into an offer, a plan or a denial."""
    failures: Patterns = ()
    """A short result that says the call failed."""
    non_failures: Patterns = ()
    escalations: Patterns = ()
    """Match the words of a tool's name."""
    delegations: Patterns = ()
    """The speaker says that it asked the agent that is named next. From here on, patterns see `couldn t` and `i ve`."""
    participles: Patterns = ()
    """Match one word: a verb as it stands in a claim."""
    claims: Patterns = ()
    """Say that something was done, and take in its verb."""
    states: Patterns = ()
    """Say how something is, and take in the verb that may have made it so."""
    confirmations: Patterns = ()
    """Say that whatever was asked is done."""
    qualifiers: Patterns = ()
    """Make a sentence no claim: a denial, a plan or a condition."""
    admissions: Patterns = ()
    """Say that the work was not done."""
    hindrances: Patterns = ()
    """Say that something stands in the way, in a reply that claims nothing."""
    unchanged: Patterns = ()
    """Say that it had been done before."""
    pending: Patterns = ()
    """Say that work is still under way."""


class Quantities(RuleModel):
    numbers: dict[float, Words] = Field(default_factory=dict)
    multipliers: dict[float, Words] = Field(default_factory=dict)
    articles: Words = ()
    """Mean one before a unit or a multiplier."""
    ordinals: dict[int, Words] = Field(default_factory=dict)
    ordinal_endings: Words = ()
    units: dict[str, dict[float, Words]] = Field(default_factory=dict)
    """For each dimension, the units by their size."""
    amounts: dict[str, dict[float, Words]] = Field(default_factory=dict)
    """For each dimension, phrases that are a whole quantity."""
    currencies: dict[str, Words] = Field(default_factory=dict)
    months: dict[int, Words] = Field(default_factory=dict)
    weekdays: dict[int, Words] = Field(default_factory=dict)
    periods: dict[str, Words] = Field(default_factory=dict)
    clock: dict[int, Words] = Field(default_factory=dict)
    """Follow an hour; the key is the number of hours to add."""
    clock_fractions: dict[int, Words] = Field(default_factory=dict)
    """Stand before or after an hour; the key is the number of minutes to add."""
    price_multipliers: dict[float, Words] = Field(default_factory=dict)
    """Multiply only after a currency sign."""
    date_links: Words = ()
    """May stand between a day and its month."""


class Results(RuleModel):
    """How tools mark their results and arguments."""

    error_keys: Words = ()
    success_keys: Words = ()
    status_keys: Words = ()
    failed_statuses: Words = ()
    refused_statuses: Words = ()
    """Mean failure only in a result that has nothing else but a message; beside other fields they describe a record."""
    message_keys: Words = ()
    exit_keys: Words = ()
    stand_ins: Words = ()
    """The words of a result that says only that a delegate ran."""
    texts: Words = ()
    """Things that an agent can write or change in its answer, with no tool."""
    pointers: Words = ()
    """Say that the answer is somewhere else."""
    blanks: Words = ()
    """Stand in for a value, or say that there is none."""


class VocabularyFile(RuleModel):
    """Words of one language. All the vocabularies of a language add up."""

    name: str
    language: str | None = None
    """Left out, the words hold in every language."""
    stemmer: Annotated[str, AfterValidator(_known_stemmer)] | None = None
    compounds: bool = False
    """Words are written together, and verbs may come last."""
    spellings: dict[str, str] = Field(default_factory=dict)
    negating_affixes: Words = ()
    """Turn a word into its absence, written as `un-` or `-less`."""
    words: WordClasses = Field(default_factory=WordClasses)
    pattern_parts: dict[str, Alternatives] = Field(default_factory=dict)
    """Pieces that this file's named patterns use as `{name}`."""
    patterns: Phrasing = Field(default_factory=Phrasing)
    quantities: Quantities = Field(default_factory=Quantities)
    results: Results = Field(default_factory=Results)
    synonyms: dict[str, Words] = Field(default_factory=dict)
    """Groups of words for one thing. Groups with one name are translations of each other."""
    actions: dict[str, Words] = Field(default_factory=dict)
    """Groups of verbs that change something."""
    lookups: dict[str, Words] = Field(default_factory=dict)
    """Groups of verbs that only find something out."""
    searches: Words = ()
    """Names of the `lookups` that choose among options, and so need the constraints on the choice."""
    errands: Words = ()
    """Names of groups for writing, telling and noting, which are done beside other work."""
    alternatives: tuple[Words, ...] = ()
    """Names of groups or periods of which one rules out the others."""
    fields: Annotated[dict[str, Words], AfterValidator(_known_fields)] = Field(default_factory=dict)
    """Labels for the scorecard's fields."""

    def regexes(self, kind: str) -> list[str]:
        """The patterns of one kind in `Phrasing`, ready to compile."""
        patterns: Patterns = getattr(self.patterns, kind)
        return [each if isinstance(each, str) else each.expanded(self.pattern_parts) for each in patterns]

    @model_validator(mode="after")
    def _examples_hold(self) -> Self:
        for pattern in (each for _, patterns in self.patterns for each in patterns if isinstance(each, NamedPattern)):
            regex = compile_regex(pattern.expanded(self.pattern_parts))
            if not regex.search(pattern.matches):
                raise ValueError(f"pattern '{pattern.name}' does not match its example '{pattern.matches}'")
            if regex.search(pattern.near_miss):
                raise ValueError(f"pattern '{pattern.name}' matches its near miss '{pattern.near_miss}'")
        return self
