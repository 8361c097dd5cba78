"""Whether a rule still stood at the handoff, by what the user said after it."""

from typing import Literal

from seamline.analysis.context.record import TextCache, among, keys_of, literal
from seamline.analysis.context.requests import Constraint, Requests, UserTurn
from seamline.analysis.language.sentences import Sentence
from seamline.analysis.language.vocabulary import Vocabulary

Standing = Literal["stands", "in doubt", "withdrawn"]
_RELENTING = frozenset({"revisions", "waivers"})


def standing_of(rule: Constraint, requests: Requests, texts: TextCache) -> Standing:
    standing: Standing = "stands"
    later = requests.turns[requests.turns.index(rule.turn) :] if rule.turn else []
    for distance, turn in enumerate(later):
        sentences = turn.sentences[0 if distance else turn.sentences.index(rule.sentence) + 1 :]
        for sentence in (s for s in sentences if not s.inquires and (distance or s.classes & _RELENTING)):
            if _replaces(rule, sentence, distance):
                return "withdrawn"
            if _comes_back_to(rule, sentence, texts.vocabulary) or _gives_way(rule, sentence, turn, distance, texts):
                standing = "in doubt"
    return standing


def _replaces(rule: Constraint, sentence: Sentence, distance: int) -> bool:
    """It takes back most of what the rule names, or sets another value of the same kind."""
    relents = bool(sentence.classes & _RELENTING)
    # A bare number stands for the rule's value only while that is what the talk is about.
    at_issue = distance < 2 or among(rule.clause.terms, sentence.keys)
    kinds = {value.kind for value in rule.values} - {"number"} | ({"number"} if at_issue and rule.values else set())
    values = (v for clause in sentence.clauses if relents or clause in sentence.directives for v in clause.values)
    rivals = any(value.kind in kinds and value not in rule.values for value in values)
    return rivals or (relents and _share_named(rule, sentence) > 0.5)


def _comes_back_to(rule: Constraint, sentence: Sentence, vocabulary: Vocabulary) -> bool:
    """The user speaks of its subject again, sets a bare figure as a limit, or asks for what it rules out."""
    if not sentence.clauses:
        return False
    bare = any(t.value and t.value.kind == "number" for rules in sentence.directives.values() for t in rules.scope)
    repeated = any(token.value in rule.values for token in sentence.tokens)
    if (bare and rule.bounds) or (repeated and not rule.bounds) or rule.opposed(vocabulary) & sentence.keys:
        return True
    named = among(rule.names, literal(sentence.keys))
    if sentence.instructs and not sentence.classes & _RELENTING:
        # "Not yet" and "not until" wait for a later request.
        until = rule.bans and "conditions" in rule.clause.classes and not (rule.awaits_approval or rule.values)
        waits = until or "for_now" in rule.sentence.classes
        whole = named == rule.names != [] or (
            rule.bans and not rule.bounds and among(rule.terms, sentence.keys) == rule.terms
        )
        return whole or waits
    approved = rule.awaits_approval and "approvals" in sentence.classes
    # "The sale is over" answers "not while the sale is on".
    reasons = [c for c in rule.sentence.clauses if c.terms and c not in rule.sentence.directives and not c.instructs]
    named += [term for c in reasons for term in among(c.terms[:1], literal(keys_of(sentence.clauses[0].terms[:1])))]
    return bool(approved or named or _share_named(rule, sentence) > (0 if sentence.classes & _RELENTING else 0.5))


def _gives_way(rule: Constraint, sentence: Sentence, turn: UserTurn, distance: int, texts: TextCache) -> bool:
    """The user relents, or agrees to an objection, just after setting the rule or after a reply that names it."""
    reply = [clause for each in texts.sentences(turn.reply) for clause in each.clauses]
    if distance > 1 and not any(among(rule.nouns, clause.keys) for clause in reply):
        return False
    agrees = "assents" in sentence.classes and any(clause.matches("obstacles") for clause in reply)
    return agrees or bool(sentence.classes & _RELENTING or sentence.lexicon.find("concessions", sentence.words))


def _share_named(rule: Constraint, sentence: Sentence) -> float:
    subject = rule.nouns or rule.terms
    return len(among(subject, literal(sentence.keys))) / max(len(subject), 1)
