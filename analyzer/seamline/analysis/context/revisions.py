"""Whether a rule still stood at the handoff, by what the user said after it."""

from typing import Literal

from seamline.analysis.context.record import TextCache, among, keys_of, literal
from seamline.analysis.context.requests import Constraint, Requests, UserTurn
from seamline.analysis.language.sentences import Sentence

Standing = Literal["stands", "in doubt", "withdrawn"]
_RELENTING = frozenset({"revisions", "waivers"})


def standing_of(rule: Constraint, requests: Requests, texts: TextCache) -> Standing:
    doubted, opposed = False, rule.opposed(texts.vocabulary)
    # Each rule is held against all that follows it, so most sentences must be passed over quickly.
    related, waits = rule.sentence.keys | opposed, _waits(rule)
    later = requests.turns[requests.turns.index(rule.turn) :] if rule.turn else []
    for distance, turn in enumerate(later):
        for sentence in turn.sentences[0 if distance else turn.sentences.index(rule.sentence) + 1 :]:
            relents = not _RELENTING.isdisjoint(sentence.classes)
            if not sentence.clauses or sentence.inquires or not (distance or relents):
                continue
            if (relents or rule.values) and _replaces(rule, sentence, distance, relents):
                return "withdrawn"
            if not doubted and (rule.values or rule.awaits_approval or not related.isdisjoint(sentence.keys)):
                doubted = bool(opposed & sentence.keys) or _comes_back_to(rule, sentence)
            doubted = doubted or (waits and sentence.instructs) or _gives_way(rule, sentence, turn, distance, texts)
    return "in doubt" if doubted else "stands"


def _replaces(rule: Constraint, sentence: Sentence, distance: int, relents: bool) -> bool:
    """It takes back most of what the rule names, or sets another value of the same kind."""
    # A bare number stands for the rule's value only while that is what the talk is about.
    at_issue = distance < 2 or among(rule.clause.terms, sentence.keys)
    kinds = {value.kind for value in rule.values} - {"number"} | ({"number"} if at_issue and rule.values else set())
    values = (v for clause in sentence.clauses if relents or clause in sentence.directives for v in clause.values)
    rivals = any(value.kind in kinds and value not in rule.values for value in values)
    return rivals or (relents and _share_named(rule, sentence) > 0.5)


def _comes_back_to(rule: Constraint, sentence: Sentence) -> bool:
    """The user speaks of its value, its subject or its reason again."""
    bare = any(t.value and t.value.kind == "number" for rules in sentence.directives.values() for t in rules.scope)
    repeated = any(token.value in rule.values for token in sentence.tokens)
    if bare if rule.bounds else repeated:
        return True
    if sentence.instructs and not sentence.classes & _RELENTING:
        # A request names the subject anyway, so it must ask for all of a ban.
        asked = any(words and among(words, sentence.keys) == words for words in (rule.names, rule.terms))
        return asked and rule.bans and not rule.bounds
    # "The sale is over" answers "not while the sale is on".
    others = (clause for clause in rule.sentence.clauses if clause not in rule.sentence.directives)
    reasons = [clause.terms[0] for clause in others if clause.terms and not clause.instructs]
    named = among(rule.names, literal(sentence.keys)) + among(reasons, literal(keys_of(sentence.clauses[0].terms[:1])))
    approved = rule.awaits_approval and "approvals" in sentence.classes
    return bool(approved or named) or _share_named(rule, sentence) > (0 if sentence.classes & _RELENTING else 0.5)


def _waits(rule: Constraint) -> bool:
    """A "not yet" or a "not until" is put in doubt by any later request."""
    negated = rule.clause.tokens[rule.clause.negators[0] :] if rule.clause.negators else []
    until = any("conditions" in token.classes for token in negated) and not (rule.awaits_approval or rule.values)
    return until or any("for_now" in clause.classes and not clause.narrative for clause in rule.sentence.clauses)


def _gives_way(rule: Constraint, sentence: Sentence, turn: UserTurn, distance: int, texts: TextCache) -> bool:
    """The user relents, or agrees to an objection, just after setting the rule or after a reply that names it."""
    # "Go ahead and book" lifts only a need for approval.
    marks = {"revisions"} if sentence.instructs and not rule.awaits_approval else _RELENTING
    relents = bool(sentence.classes & marks or sentence.lexicon.find("concessions", sentence.words))
    if not (relents or "assents" in sentence.classes):
        return False
    reply = [clause for each in texts.sentences(turn.reply) for clause in each.clauses]
    at_issue = distance < 2 or any(among(rule.nouns, clause.keys) for clause in reply)
    return at_issue and (relents or any(clause.matches("obstacles") for clause in reply))


def _share_named(rule: Constraint, sentence: Sentence) -> float:
    subject = rule.nouns or rule.terms
    return len(among(subject, literal(sentence.keys))) / max(len(subject), 1)
