"""Looks for a rule that did not cross word for word. Words can show that it is gone, but never prove a paraphrase."""

from functools import cached_property
from itertools import takewhile

from seamline.analysis.context.finding import Match
from seamline.analysis.context.record import Mention, among, keys_of, literal
from seamline.analysis.context.requests import Constraint, Requests
from seamline.analysis.context.sides import Sides
from seamline.analysis.language.clauses import CONDITIONAL, NEGATING, RESTRAINING, Clause
from seamline.analysis.language.lexicon import ABSENT, Term


class WordSearch:
    def __init__(self, rule: Constraint, sides: Sides, requests: Requests) -> None:
        self.rule, self.sides, self.requests = rule, sides, requests
        self.given = sides.worked_from[-1]
        # The words that set it apart from the request, which the task repeats whether or not the rule crossed.
        asked = rule.ask.clause.terms if rule.ask and rule.ask.clause is not rule.clause else []
        distinct = [term for term in rule.terms if not among(asked, term.keys)]
        self.subject = [term for term in distinct if term in rule.nouns] or distinct or rule.terms

    def run(self) -> Match:
        absent = Match("dropped", "Nothing in the receiver's input says it.", doubtful=True)
        return self._restated() or self.reversal() or self._near() or self.paraphrase() or absent

    @cached_property
    def mentions(self) -> dict[Mention, float]:
        """The clauses that name its subject, each with the share of the subject that its sentence has."""
        subject = Term("", keys_of(self.subject))
        results = (m for m in self.given.results_about(self.subject) if among(self.subject, m.clause.keys))
        found = (*self.given.mentions_of(subject), *results)
        return {m: len(among(self.subject, m.sentence.keys)) / len(self.subject) for m in found}

    def _restated(self) -> Match | None:
        """A clause on the same subject that restrains in the same sense."""
        rule = self.rule
        for mention in self.mentions:
            if _substance(mention.clause) == _substance(rule.clause) and not mention.listed_as_banned:
                return Match("reworded", "The receiver was given the same words, but for an article.", mention)
        if rule.awaits_approval:
            found = list(filter(_awaits_approval, self.given.brief))
        else:
            on_subject = (
                m for m, share in self.mentions.items() if share > 0.5 or (self.sides.by_brief and m.place == "brief")
            )
            found = list(filter(self._agrees, on_subject))
            if rule.bans:
                found += self.given.mentions_of(Term("", frozenset(ABSENT + key for key in keys_of(rule.terms))))
        why = "The receiver seems to have been told the same in other words."
        return Match("reworded", why, found[0], doubtful=True) if found else None

    def _agrees(self, mention: Mention) -> bool:
        clause = mention.clause
        if "waivers" in clause.classes or among(self.rule.names, mention.sentence.keys) != self.rule.names:
            return False
        if not self.rule.bans:
            turned = len({"before", "after"} & (mention.sentence.classes ^ self.rule.sentence.classes)) == 2
            return not (clause.negative or turned) and (restrains(mention) or self.mentions[mention] == 1)
        clauses = mention.sentence.clauses
        rest = clauses[clauses.index(clause) :] if mention.place == "brief" else [clause]
        wanted = NEGATING | (CONDITIONAL if self.rule.clause.classes & CONDITIONAL else frozenset())
        return mention.listed_as_banned or bool(self._classes(*rest) & wanted)

    def _classes(self, *clauses: Clause) -> frozenset[str]:
        """Their word classes. What is banned, as "drop them" or "without a lid" may be, restrains nothing."""
        own = self.rule.clause
        banned = {own.tokens[at].word for at in own.negators[1:]}
        banned |= {term.word for clause in clauses for term in among(clause.terms, keys_of(self.rule.verbs))}
        return frozenset().union(*(t.classes for clause in clauses for t in clause.tokens if t.word not in banned))

    def reversal(self) -> Match | None:
        """The brief waives the rule, or has its own words with the opposite sense."""
        rule = self.rule
        for mention in self.given.brief:
            classes = mention.clause.classes
            named = "approvals" in classes if rule.awaits_approval else self.mentions.get(mention) == 1
            if not named or mention.listed_as_banned or mention.clause.words == rule.clause.words:
                continue
            if "waivers" in classes and not mention.sentence.classes & {"conditions", "restrictions", "at_most"}:
                return Match("changed", "The receiver was told that it does not apply.", mention, doubtful=True)
            if not rule.awaits_approval and (self._orders(mention) if rule.bans else self._rules_out(mention)):
                return Match("changed", "The receiver was told the opposite.", mention, doubtful=True)
        return None

    def _orders(self, mention: Mention) -> bool:
        """It orders all that the ban names, and has no word of its own that could turn the sense."""
        rule, clause = self.rule, mention.clause
        named = among(rule.nouns, literal(clause.keys)) + among(rule.verbs, clause.keys)
        restrained = self._classes(*mention.sentence.clauses) & (NEGATING | CONDITIONAL)
        added = any(map(self._is_new, clause.terms[int(clause.imperative) :]))
        # A statement that has only the thing, as "they have vouchers", orders nothing.
        orders = mention.sentence.instructs or clause in mention.sentence.directives or bool(rule.verbs)
        return len(named) == len(rule.terms) and orders and not (added or restrained)

    def _rules_out(self, mention: Mention) -> bool:
        clause = mention.clause
        if len(clause.negators) != 1 or mention.sentence.classes & (RESTRAINING - NEGATING):
            return False
        following = [token.term for token in clause.tokens[clause.negators[0] + 1 :] if token.term]
        return bool(among(following[:1], keys_of(self.rule.terms)))

    def _near(self) -> Match | None:
        """Something on its subject, on the reason given for it, or on what the vocabulary opposes to it."""
        rule, sentence = self.rule, self.rule.sentence
        near = [m for m in self.mentions if self._restrains(m) or (m.place == "brief" and not rule.awaits_approval)]
        rest = sentence.clauses[sentence.clauses.index(rule.clause) + 1 :]
        reason = keys_of(t for c in takewhile(lambda clause: clause not in sentence.directives, rest) for t in c.terms)
        related = rule.opposed(self.sides.vocabulary) - self.requests.keys | reason
        near += [mention for mention in self.given.brief if not related.isdisjoint(mention.clause.keys)]
        return Match("unknown", "The receiver was told of its subject, but not of the rule.", near[0]) if near else None

    def _restrains(self, mention: Mention) -> bool:
        """A long prompt has some word of any rule, so there it must have half the subject or the same sense."""
        alike = self.mentions[mention] >= 0.5 or bool(mention.clause.classes & NEGATING) == self.rule.bans
        return restrains(mention) and (mention.place == "brief" or alike)

    def may_restrain(self) -> bool:
        """The input has a rule that may be this one, or says more of its subject than one word in the task."""
        task = self.given.brief[0].sentence if self.given.brief else None
        in_brief = {m: share for m, share in self.mentions.items() if m.place == "brief"}
        named = any(m.sentence is not task or share * len(self.subject) > 1 for m, share in in_brief.items())
        how = any(m.clause.matches("manners") and self._says_how(m) for m in self._own_words)
        return named or how or bool(self.own_rules) or any(map(self._restrains, self.mentions))

    def paraphrase(self) -> Match | None:
        """A clause of the brief that could be the rule in words that no vocabulary connects with it."""
        if (listed := self.sides.rules_field) is None:
            added = [m for m in self._own_words if self._says_how(m)]
        else:
            # A sender that has a field for rules would have put it there.
            added = [m for m in self._own_words if m.sentence.text.rpartition(": ")[2] in listed]
            added = [m for m in added if not self._is_another_rule(m.clause)]
        if mention := next(iter(self.own_rules + added), None):
            nearest = mention if self._is_on_topic(mention) else None
            return Match("unknown", "It is not in the brief, unless in words that could not be matched.", nearest)
        spoken = {mention.clause.lexicon for mention in self.given.brief if not mention.sentence.foreign}
        if self.given.brief and self.rule.clause.lexicon not in spoken:
            return Match("unknown", "The brief is in another language.")
        return None

    @cached_property
    def _own_words(self) -> list[Mention]:
        """The brief's clauses with words of the sender's own, but for those on what to send back."""
        own = [mention for mention in self.given.brief if any(map(self._is_new, mention.clause.terms))]
        # A task may itself open with "reply to the complaint".
        return [
            m for m in own if not m.clause.matches("reports") or (m is self.given.brief[0] and self._is_on_topic(m))
        ]

    @cached_property
    def own_rules(self) -> list[Mention]:
        """Those that restrain. An order on how to work, such as "never guess", names nothing and does not count."""
        approval = self.rule.awaits_approval
        marks = {"restrictions", *({"negations", "conditions"} if approval else NEGATING)}
        return [
            mention
            for mention in self._own_words
            if (clause := mention.clause).classes & marks or (clause in mention.sentence.directives and not approval)
            if not ((self.rule.values and clause.values) or clause.matches("chatter") or self._is_another_rule(clause))
            if self._is_on_topic(mention) or sum(len(each.terms) for each in mention.sentence.clauses) > 1
        ]

    def _is_another_rule(self, clause: Clause) -> bool:
        others = (rule for rule in self.requests.constraints if rule.clause is not self.rule.clause)
        return any(among(rule.terms, clause.keys) or set(rule.values) & set(clause.values) for rule in others)

    def _says_how(self, mention: Mention) -> bool:
        """It speaks of the request, and goes on in words of its own: "print it in black and white"."""
        clause = mention.clause
        # So may a remark beside the task: "the reason is private".
        if not clause.instructs and (clause.joint == "," or "determiners" in clause.tokens[0].classes):
            return sum(map(self._is_new, clause.terms)) + any(t.groups for t in clause.terms) > 2
        # The word before an identifier says what it identifies.
        codes = {at - back for at, token in enumerate(clause.tokens) if token.shape == "code" for back in (0, 1)}
        words = {at: self._is_new(t.term) for at, t in enumerate(clause.tokens) if t.term and at and at not in codes}
        added = list(takewhile(bool, reversed(words.values())))
        manner = clause.lexicon.find("manners", clause.words)
        how = len(added) > 1 or (manner is not None and any(new and at >= manner[0] for at, new in words.items()))
        how = how or clause.lexicon.find("holds", mention.sentence.words) is not None
        return how and self._is_on_topic(mention) and not self.rule.awaits_approval

    def _is_on_topic(self, mention: Mention) -> bool:
        return not mention.sentence.keys.isdisjoint(self.requests.keys)

    def _is_new(self, term: Term) -> bool:
        return term.word.isalpha() and term.keys.isdisjoint(self.requests.keys) and not self.sides.known.has_word(term)


def _substance(clause: Clause) -> list[str]:
    """Its words after any label, without articles and possessives."""
    words = [t.word for t in clause.tokens if "determiners" not in t.classes or "universals" in t.classes]
    return " ".join(words).rpartition(": ")[2].split()


def restrains(mention: Mention) -> bool:
    return mention.clause in mention.sentence.directives or bool(mention.clause.classes & RESTRAINING)


def _awaits_approval(mention: Mention) -> bool:
    clause = mention.clause
    ruled = clause in mention.sentence.directives or bool(mention.sentence.classes & {"conditions", "negations"})
    asks = "approvals" in clause.classes and ruled and ("before" in clause.classes or not clause.matches("reports"))
    return (clause.matches("holds") or asks) and "waivers" not in clause.classes
