vocabularies:
  - name: english
    language: en
    stemmer: english
    spellings: {
      "don't": do not, dont: do not, "doesn't": does not, doesnt: does not, "didn't": did not, didnt: did not,
      "can't": can not, cant: can not, cannot: can not, "won't": will not, wont: will not, "couldn't": could not,
      "shouldn't": should not, shouldnt: should not, "wouldn't": would not, "mustn't": must not, "needn't": need not,
      "isn't": is not, isnt: is not, "aren't": are not, "wasn't": was not, "weren't": were not, "hasn't": has not,
      "haven't": have not, "hadn't": had not, "let's": let us, "it's": it is, "that's": that is, "what's": what is,
      "there's": there is, "he's": he is, "she's": she is, "here's": here is, im: i am, ive: i have,
      "'m": am, "'re": are, "'ve": have, "'ll": will, "'d": would, "'s": "", "o'clock": oclock, a.m: am, p.m: pm,
      pls: please, plz: please, w/o: without, gotta: got to, e-mail: email, e-mails: emails}
    negating_affixes: un-, non-, -less, -free
    words:
      function: >-
        am, is, are, was, were, be, been, being, do, does, did, have, has, had, having, will, would, shall, should, can,
        could, may, might, must, ought, of, to, in, on, at, for, from, with, as, into, onto, about, up, down, out, off,
        through, via, per, than, or, me, him, them, us, myself, mine, yours, itself, who, whom, whose, which, what, where,
        how, why, whether, there, here, too, very, again, ever, even, still, yet, already, now, right, away, since,
        back, else, much, many, more, less, such, own, same, both, either, one, along, near, around, across, during, between,
        that, whatever, whatsoever, under no circumstances, under any circumstances, at all, so far, free of charge, for free, as well, true,
        as you can, from now on, going forward, in future
      determiners: the, a, an, my, your, his, her, its, our, their, this, that, these, those, some, any, each, every, another, all
      subjects: i, you, he, she, it, we, they, there
      speakers: i, me, you, your, we
      selectors: which, what
      fillers: >-
        please, just, also, oh, ok, okay, well, hi, hello, hey, thanks, thank, kindly, really, absolutely, definitely, strictly,
        certainly, obviously, actually, importantly, ps, btw, now, still, preferably, ideally, seriously, honestly, remember
      vague: >-
        use, using, used, put, putting, make, making, made, get, getting, got, go, goes, going, take, takes, taking, taken,
        give, given, leave, leaving, let, come, comes, want, wants, need, needs, needed, like, try, sure, ensure, thing,
        things, something, anything, everything, anyone, anybody, someone, everyone, anywhere, stuff, way, kind, sort, type,
        touch, touched, touching, done, doing, circumstances, case, customer, client, user, allowed, required, requires,
        rather, prefer, always, important, essential, mandatory, entirely, completely, straight, fully, able, forget, stick,
        contain, contains, containing, happen, happens, end, says, said, asks, asked, please note, note
      commands: >-
        chase, clean, wash, paint, repaint, trim, cut, mow, water, feed, groom, pack, wrap, collect, bring, return,
        report, reply, respond, answer, tell, offer, quote, negotiate, invest, rebalance, donate, lend, top, refill,
        reach, circulate, queue, launch, start, stop, finish, resume, spin, scale, rotate, restore, sync, train, tune, refactor,
        optimise, optimize, speed, compress, resize, crop, scan, sort, tidy, organise, label, tag, mark, redline, proofread,
        shorten, turn, set, place, lodge, claim, dispute, appeal, trace, investigate, diagnose, inspect, test, service, fit,
        swap, split, save, store, load, backfill, onboard, offboard, provision, configure, redirect, route, cook, bake, spray,
        advertise, promote, interview, recruit, nuke, kill, knock, throw, pull, dig, line, sign, fill, complete, handle
      conjunctions: and, plus
      breaks: but, so, then, however, though, although, otherwise, whereas
      reasons: because, since, as, cos, given that, or else, or i, or we, or it, or they, or he, or she, or you
      conditions: if, unless, until, till, when, once, before, after, first, prior, pending, provided, subject to, in case,
        wait for, wait until
      negations: not, no, never, none, nothing, nobody, nowhere, neither, nor, non, zero, under no circumstances, on no account
      exclusions: >-
        avoid, avoids, avoiding, avoided, exclude, excludes, excluding, excluded, exclusion, exclusions, skip, skipping,
        skipped, omit, omitting, omitted, without, except, excepting, other than, apart from, aside from, outside, instead of,
        rather than, leave out, leaving out, left out, leave off, rule out, ruled out, rules out, filter out, filtering out,
        filtered out, strip, drop, dropping, ignore, ignoring, disregard, minus, free, forbidden, prohibited, banned, barred,
        disallowed, off limits, off the table, out of scope, out of bounds, out of the question, out of, unacceptable,
        unwanted, unsuitable, refuse, refuses, refused, decline, declines, declined, reject, rejects, refrain, steer clear,
        stay away, keep away, away from, far from, stay off, keep off, keep out, clear of, hold off, hold back, withhold, suppress,
        disable, disabled, opted out of, allergic, allergy, intolerant, intolerance, exempt, spare, sparing, hide, hidden,
        redact, confidential, secret, remove, removing, removed, hates, dislikes, unable, anyone but, anybody but, anything but,
        anywhere but, everyone but, everything but, all but, barring, bypass, bypassing, stripped, withheld, omits, skips,
        masked, redacted, blurred, blocked, blacklisted, steering clear, staying off, keeping off, keeping away
      preserving: >-
        keep, keeps, keeping, kept, preserve, preserving, preserved, retain, retaining, retained, remain, remains, stay,
        stays, unchanged, untouched, unaltered, unmodified, intact, as is, as it is, as they are, alone, in place, protect,
        protected, locked, frozen, hold, maintain, survive
      restrictions: only, solely, exclusively, limited to, restricted to, nothing but, restrict, restricting, limiting, confine,
        confined, stick to, sticking to
      waivers: >-
        no need, need not, not need, not needed, not required, not necessary, not have to, unnecessary, optional, regardless,
        is fine, are fine, be fine, is ok, are ok, is okay, are okay, is allowed, are allowed, is acceptable, are acceptable,
        is permitted, are permitted, feel free, go ahead, not matter, not mind, no longer, no limit, you may, you can,
        without waiting, without asking, not wait, is happy, am happy, no approval needed, no approval is needed
      approvals: >-
        approve, approves, approved, approval, sign off, signs off, signed off, sign it off,
        signs it off, signed it off, final say, last word, signoff, authorise, authorize, authorised,
        authorized, authorisation, authorization, permission, consent, confirm, confirms, confirmed, confirmation, check with,
        checking with, ask, asking, green light, go ahead from, my go ahead, my ok, my okay, the nod, thumbs up, all clear, clear it with, say so, okayed, agree, agrees, agreed, consult, review, reviewed
      at_most: >-
        at most, at the most, at the very most, at the very latest, at the outside, at a push,
        no longer than, up to, under, below, less than, fewer than, cheaper than, shorter than, smaller than, lower than,
        lighter than, narrower than, younger than, slower than, colder than, closer than, walk away at, draw the line at,
        within, budget, cap, capped, ceiling, limit, stop at, stretch to, as far as, as high as, tops, or below,
        or lower, or earlier, or sooner, or less, or fewer, or under, at the latest, deadline
      at_least: >-
        at least, over, above, more than, greater than, longer than, higher than, larger than, bigger than, heavier than,
        taller than, wider than, deeper than, older than, further than, farther than, faster than, hotter than, warmer than,
        exceed, exceeds, exceeding, beyond, or more, or above, or higher, or better, at the earliest, upwards of,
        or later, or longer, or over, floor of
      before: by, before, until, till, earlier than, sooner than, prior to, ahead of, due
      after: after, later than, past
      revisions: >-
        actually, scratch that, scrap that, on second thought, on second thoughts, second thoughts, changed my mind,
        change of plan, change of plans, correction, forget that, forget about, forget what, forget the, never mind,
        ignore that, ignore what, ignore my, disregard that, after all, instead, make that, make it, i meant, sorry, wait, hang on, hold on, come to think of it, on reflection, i take that back,
        my mistake, i was wrong, drop that, cancel that, strike that,
        turns out, what i said, has changed, changed to, is now, are now
      assents: "yes, yeah, yep, ok, okay, fine, sure, alright, agreed, deal, go ahead, that works"
      shifts: >-
        also, separately, by the way, btw, unrelated, another thing, one more thing, other thing, on another note, meanwhile,
        in the meantime, additionally, secondly, while you are at it, different question, next
      replies: >-
        reply, replies, answer, answers, respond, response, explain, explanation, tell, report back, brief, concise,
        jargon, lecture, apologise, apologize, apology, output, waffle
      recipients: >-
        agent, agents, team, teams, department, desk, specialist, specialists, colleague, colleagues, expert, experts, human,
        person, representative, rep, supervisor, manager, operator, advisor, adviser, assistant, staff, support, engineer,
        technician, officer, unit, coordinator, analyst, bot, someone who, somebody who
      universals: all, every
      for_now: yet, for now, for the moment, for the time being, right now
      towards: to, with
    pattern_parts:
      forbidden: [
        forbidden, prohibited, off limits, out of the question, ruled out,
        'a (deal ?breaker|no go|no no|non starter|hard no)']
      exceed: [
        spend, exceed, 'go (over|above|past|beyond|below|under|out)', 'pay (more|over)', cost, contain, include,
        leave the, arrive, slip, drop below, fall below, 'run (over|past)',
        'be (\w+er than|more|less|over|under|after|before|on|in|left|shared|changed|moved)']
      upper_limit: [
        most, least, latest, earliest, lowest, highest, 'absolute \w+',
        '(hard |upper )?(limit|ceiling|cap|max|maximum|minimum|deadline|cut ?off)']
      worry: [
        worry, panic, know, think, understand, remember, recall, see, 'get (it|me|why)', 'ask( me)? (why|how)', bother,
        hesitate, judge, laugh, suppose, mean, feel, rush, stress, sweat, hang up, have, need, like, believe, even,
        really, you, we, 'i', they, tell me]
      never_happened: [
        '\w{2,}[^e\W]ed', been, had, got, seen, heard, thought, done, felt, knew, saw, came, went, was, made, took,
        gets, works, does, did, 'again$', 'a ', in my, thought, once]
      rush: [
        rush, hurry, worries, worry, problem, problems, idea, clue, luck, joy, need, pressure, thanks, thank, biggie,
        big deal, wonder, doubt, 'offen[cs]e', sign, news, word, reply, response, answer, one, 'i', it, that, we,
        there, matter, preference, 'complaints?', 'issues?', longer, stress, 'way$', kidding, hard feelings, harm done,
        drama, panic, bother, fuss, joke, surprise, shock, clue, such, more than that, 'further$', 'later$',
        'earlier$', 'less$', 'more$', 'longer$', 'exceptions?', excuses, ifs]
      sure: [
        sure, certain, urgent, really, yet, bad, great, good, happy, impressed, ideal, fussed, fussy, bothered, that,
        much, very, quite, exactly, only, 'to (worry|mention|be)', 'a (big|huge|problem|fan|clue|great)',
        'in (a|any) (rush|hurry)', even, '\w+ing', for the first, 'my (day|fault|idea|best|finest)']
      happened: [
        '\w+ed', been, had, got, gotten, left, lost, put, gone, made, done, forgotten, taken, thrown, sent, seen,
        fallen, paid, hit, come, broken, read, written, given]
      a_mistake: [
        'a (mistake|bug|glitch|typo|record|pain|nightmare)', an error, some, something, wrong, busy, tired, sick,
        joking, kidding, broken, mistaken, nice, hard, fun, swamped, going, getting, doing, missing, lost, stuck, down,
        annoying, boring, 'the (\w+th|third|second)', why, 'me$']
      bother: [
        be, bother, sound, seem, make a fuss, complain, waste, keep, trouble, nag, miss, lose, risk, end up, get,
        go through, look, upset, find]
      only_what: [
        'a', an, '(have|got) [^#]', has, '\w+ed', saw, found, know, ask, 'need (to know|a)', 'want (to know|a)', use,
        ever, works, shows, happens, 'gets?']
      did: '\w{2,}[^e\W]ed|got|went|came|saw|bought|paid|sent|took|spent|left|made|found|lost|told|said|gave|ran|broke'
      it_did: '\w{2,}[^e\W]ed|came|went|took|broke|works|shows|keeps|seems|happens|loads|says|appears'
      held: [
        'as (a )?drafts?', 'drafts? only', 'only (a )?draft', dry run, unsent, on hold, go ahead from, come back,
        get back to, 'report back (first|before)', 'hold (it|them|off|back|the)', 'for (\w+ ){1,3}to (read|see|check)']
      in_the_way: [
        unfortunately, afraid, sorry, though, however, unable, can not, could not,
        'would (miss|mean|take|cost|be|need|have|delay)', unavailable, 'not (available|possible|in stock)',
        out of stock, sold out, '(is|are) (full|closed|taken|booked)', fully booked,
        'there (is|are) (no|none|nothing)', '(the|is) only', cheapest, earliest, soonest, nearest]
      i_will_or_have_gone: [
        '^', '[,:;] ', '\b(i|we) (am|are|will|have|shall|will be|am going to|are going to|have gone ahead and) ',
        '\b(i|we) ', '\blet me ', '\ballow me to ', '\bwhile i ']
      just: 'now |just |already |go ahead and |\w+ly '
      pass_on: [
        'transfer(ring|red)?', 'connect(ing|ed)?', 'hand(ing|ed)?', 'pass(ing|ed)?', 'rout(e|ing|ed)',
        'redirect(ing|ed)?', 'escalat(e|ing|ed)']
      i_will: [
        '^', '[,:;] ', '\b(i|we) (am|are|will|have|shall|will be|am going to|are going to) ', '\b(i|we) ', '\blet me ',
        '\ballow me to ', '\bwhile i ']
      transfer_you:
        - 'transfer(ring|red)? you( (to|now|over|right|\w+ly)\b|$| ,)'
        - 'connect(ing)? you (with|now)\b'
        - '(put(ting)?|pop(ping)?|patch(ing)?) you (straight |right )?through\b'
        - 'hand(ing)? (you |this |it |things )?(over|off)( (to|now)\b|$)'
        - 'escalat(e|ing|ed) (this|it|that|your|the)'
      i_will_or_and:
        - '\b(i|we) (am|are|will|have|shall|will be|am going to|are going to|have gone ahead and|need to|have to|would like to) '
        - '\b(i|we) '
        - '\blet me '
        - '\ballow me to '
        - '\bwhile i '
        - '\band '
      pass_or_assign: [
        'transfer(ring|red)?', 'connect(ing|ed)?', 'hand(ing|ed)?', 'pass(ing|ed)?', 'rout(e|ing|ed)',
        'redirect(ing|ed)?', 'forward(ing|ed)?', 'refer(ring|red)?', 'delegat(e|ing|ed)', '(re)?assign(ing|ed)?',
        'escalat(e|ing|ed)', 'turn(ing|ed)?', 'patch(ing|ed)?']
      the_case: [
        case, request, question, query, issue, ticket, call, chat, conversation, inquiry, enquiry, complaint, claim,
        task, matter, problem, concern, work, job, dispute, application, details]
      your_case: 'case|request|question|query|issue|ticket|call|chat|conversation|task'
      passing: [
        transferring, transferred, connecting, handing, handed, passing, passed, routing, routed, redirecting,
        forwarding, delegating, delegated, escalating, escalated, referring]
      transferring: [
        transferring, transferred, transfer, escalating, escalated, escalate, delegating, delegated, delegate, routing,
        route, 'hand(ed|ing)? (over|off)']
      send: [
        send, sending, sent, get, getting, switch, switching, switched, move, moving, moved, direct, directing, put,
        putting, take, taking]
      that_case: 'case|request|question|query|issue|ticket|call|chat|conversation|inquiry|complaint|claim'
      passed: 'transferred|passed|handed|forwarded|routed|escalated|assigned|referred'
      take_over:
        - 'take (it |this |things )?(over|from here)'
        - '(handle|pick up|help|assist|look after) (it|this|you|things) from here'
        - 'pick (it|this) up from here'
      take_it_over:
        - 'take (it |this )?over'
        - 'take (it|this) from here'
        - 'pick (it|this) up'
        - '(handle|take care of|deal with) (it|this|that|your)'
      failed:
        - failed
        - timed out
        - unsuccessful
        - '(could not|couldn t|cannot) be (\w+ed|sent|made|paid)'
        - '(did not|didn t) (go through|complete|succeed|respond|work)'
        - 'not (processed|completed|sent|saved|created|booked|issued|accepted|applied|posted|submitted)'
      a_payment: [
        request, payment, transaction, charge, card, transfer, refund, booking, call, operation, submission, upload,
        update]
      service_down:
        - '(service|system|server|gateway|api|provider|backend|upstream|host) (is )?(currently |temporarily )?(unavailable|unreachable|down|offline|not responding)'
        - internal server error
        - bad gateway
        - gateway timeout
        - 'connection (refused|reset)'
        - '(permission|access) denied'
        - 'unauthori[sz]ed'
        - '(rate limit|quota) (exceeded|reached)'
        - too many requests
        - 'insufficient (funds|balance|permissions?|privileges)'
        - something went wrong
      hand_off: [
        escalate, transfer, handoff, hand off, handover, hand over, route, forward, pass, refer, connect, assign,
        defer, talk, speak, switch]
      a_human: [
        'humans?( agents?| support| operator| review\w*| staff| team)?', person, 'live (agent|support|chat|person)',
        operator, staff, on call, oncall]
    patterns:
      bans:
        - name: opening ban
          regex: '^(do not|never)\b'
          matches: do not call me
          near_miss: i do not know
        - name: modal ban
          regex:
            - '\b(must|shall|should|may|ought|is to|are to) (\w+ly )?(not|never)\b'
            - '^(it|they|the \w+( \w+)?) can never\b'
            - '\b(is|are) not to\b'
          matches: it must not leak
          near_miss: it must leak
        - name: emphatic ban
          regex: '\b(under no circumstances|on no account|whatever you do|whatever happens|in no case|at no point)\b'
          matches: on no account call
          near_miss: on my account
        - name: called forbidden
          regex:
            - '\b(not|never) (allowed|permitted|acceptable|an option)\b'
            - '\b(is|are) (\w+ly )?{forbidden}\b'
            - '\b(allergic|intolerant) to\b'
          matches: pork is forbidden
          near_miss: pork is fine
        - name: not wanted
          regex:
            - '\b(do|does) not (ever )?want\b'
            - '\b(rather|prefer|prefer it if)( you| we| they| it)?( did| do| was| were)? not\b'
            - '\b(i|we) (refuse|never want)\b'
          matches: i do not want calls
          near_miss: i do want calls
        - name: cannot accept
          regex:
            - '\b(i|we|you|it|they|he|she) (\w+ )?(can|will) not (do|have|accept|afford|eat|take|manage|tolerate)\b'
            - '\b(i|we) will not (use|deal with|work with|buy|sign|pay)\b'
          matches: we can not accept cash
          near_miss: we can not find cash
        - name: cannot exceed
          regex: '\b(can|will) not {exceed}\b'
          matches: 'it can not exceed #'
          near_miss: 'it can exceed #'
        - name: cannot by law
          regex:
            - '\b(legally|contractually|absolutely|simply|definitely) can not\b'
            - '\b(we|you|it|they) can not (\w+ly )?(say|call|claim|mention|name|promise|offer|share|publish|touch|go|use|let|risk)\b'
          matches: we legally can not
          near_miss: we can not see it
        - name: cannot be so
          regex: '^(it|they|this|that|you) (\w+ly )?can not (\w+ly )?(be (a|an|the|any\w*|from|made|\w+ed)|come|get|end|run|take|show|look|have|start|happen)\b'
          matches: it can not be a copy
          near_miss: it can not be
        - name: stays out
          regex:
            - '\b(stays?|remains?) (off|out|private|confidential|put|untouched|where|as (it is|they are|is))\b'
            - '^(any\w*|every\w*)( \w+)? (but|apart from|other than|except)\b'
          matches: the price stays private
          near_miss: the price stays low
        - name: called banned
          regex: '\b(is|are) (a )?(no$|out$|not (on$|ok|okay|welcome|wanted|for sale)\b|banned|barred|excluded|blacklisted|embargoed|off the table|out of bounds)'
          matches: friday is out
          near_miss: friday is out of stock
        - name: verb of avoiding
          regex:
            - '^(avoid|exclude|omit|refrain from|steer clear|stay away|stay off|hands off|hold off|sit on|lay off)\b'
            - '^(leave|filter|keep) (\S+ ){0,5}(out|off|away)\b'
          matches: avoid tolls
          near_miss: we avoid tolls
        - name: leave alone
          regex: '^leave (\S+ ){1,6}(alone|untouched|unchanged|intact|as is|as it is|as they are|exactly$|where (it is|they are)|in place|well alone|be$)\b'
          matches: leave the hedge alone
          near_miss: leave the hedge short
        - name: nothing may
          regex: '^(nothing|nobody|no one|none|no) (\S+ ){0,4}(must|may|should|can be|is to|are to)\b'
          matches: nothing may leak
          near_miss: nothing leaked
        - name: make sure not
          regex: '\b(sure|ensure|careful) (\S+ ){0,5}(not|never|no|nothing|nobody)\b'
          matches: make sure it does not leak
          near_miss: make sure it works
      demands:
        - name: must
          regex: '\bmust\b'
          matches: it must fit
          near_miss: add mustard
        - name: has to
          regex:
            - '\b(has|needs|(it|they|you|\w+s) (all |both |\w+ly )?(have|need)( got)?|has got) to \w+'
            - '\b(have|got|need) to (be|have|stay|remain|arrive|fit|include|approve|sign)\b'
            - '\b(it|they|this|that) (is|are) to (be|stay|remain)\b'
            - '\b(want|like|need) (everything|anything|all|every)\b( \w+){0,4} to (be|stay|have)\b'
          matches: it has to fit
          near_miss: it has two legs
        - name: make sure
          regex:
            - '\b(make|making|be) (\w+ly )?(sure|certain)\b'
            - '^(ensure|always|stick (to|with))\b'
            - '\bit is (\w+ )?(essential|vital|crucial|critical|important|imperative) (that|to)\b'
          matches: make sure it fits
          near_miss: i am sure it fits
        - name: called required
          regex: '\b(is|are) (essential|mandatory|required|a requirement|non negotiable)\b|\b(i|we) insist\b'
          matches: a receipt is required
          near_miss: a receipt is attached
        - name: ask first
          regex: '\b(ask|check with|confirm with|call|consult|tell|show|warn|ping|run (\w+ ){1,3}(by|past)|clear \w+ with|get) (\S+ ){1,6}(first( please| though)?$|before\b|beforehand)'
          matches: ask me first
          near_miss: ask me anything
        - name: run it by me
          regex:
            - '^(run|clear|check) (\S+ ){1,4}(by|past|with) (me|us)\b'
            - '\b(goes|go|comes?) (through|past|back to) me\b'
            - '\b(final say|last word)\b'
            - '^(check with|consult|ask (me|us)|come back to me)\b'
          matches: run it by me
          near_miss: run it by noon
        - name: needs approval
          regex:
            - '\b(needs?|requires?|get|obtain|wait for|await|subject to|pending) (\S+ ){0,4}(approval|sign off|signoff|permission|consent|authori[sz]ation|go ahead|ok|okay)\b'
            - '^wait (until|till|for)\b'
          matches: wait for my approval
          near_miss: i gave my approval
        - name: let me see first
          regex: '\b((want|need|like|have|get) to|let me) (read|see|review|check|approve|look|sign|proof\w*|vet|hear|know)\b (\S+ ){0,6}(first$|before\b|beforehand)'
          matches: let me read it first
          near_miss: let me read it
        - name: a look first
          regex: '\b(want|like|need) (a|one) (\w+ )?(look|read|say|preview|chance) (\S+ ){0,4}(first$|before\b)'
          matches: i want a look first
          near_miss: i want a look
        - name: is the limit
          regex: '\bis (the|my|our) {upper_limit}\b|\bis (as (far|high|low|late) as|all (i|we) (have|can))\b'
          matches: '# is the limit'
          near_miss: '# is the price'
        - name: closing time or budget
          regex:
            - '\b(closes|shuts|closing date is) (at |on )?#'
            - '\b(only (got|have)|(have|got) only) # (for (this|it)|to (spend|play with)|in the budget)'
          matches: 'it closes at #'
          near_miss: it closes early
        - name: on condition
          regex: '\b(as long as|so long as|provided that|on condition)\b|^(provided|providing|only if)\b'
          matches: as long as it fits
          near_miss: a long way
      soft_bans:
        - name: opening no
          regex: '^(no|nothing|nowhere|nobody from|not|none|zero|skip|ignore|neither)\b'
          matches: no nuts
          near_miss: there are no nuts
        - name: without
          regex: '\b(without|excluding|except|(any|every)(one|body|thing|where) but|other than|apart from|with no|with nothing)\b'
          matches: a room without stairs
          near_miss: a room with stairs
        - name: does harm
          regex: '\b\w+ (makes?|gives?|brings?) (him|her|them|me|us) (\w+ ){0,4}(sick|ill|rash|hives|migraines?|eczema)\b'
          matches: dairy makes her ill
          near_miss: dairy makes her happy
      soft_demands:
        - name: only
          regex: '\b(only|exclusively|solely)\b'
          matches: aisle seats only
          near_miss: a lonely road
        - name: unless or until
          regex:
            - '\b(unless|until|till)\b'
            - '\bonce (\w+ ){1,3}(has|have|is|are)\b'
            - '^(take|run|do|get|make|back|check|test|save|send|drain|stop) .* first$'
          matches: 'hold it until #'
          near_miss: hold it for me
        - name: keep or limit
          regex: '^(keep|limit|restrict|cap)\b|^(it|they) (also )?needs? (a|an|its own|their own) '
          matches: keep it small
          near_miss: i keep bees
        - name: should be
          regex:
            - '^(it|they|everything|all \w+|the \w+( \w+)?) should (be|have|stay|go|come|arrive|include|remain)\b'
            - '^(\w+ ){1,4}(stays?|remains?) '
          matches: it should be blue
          near_miss: it could be blue
      chatter:
        - name: do not worry
          regex: '^(do not|never) {worry}\b'
          matches: do not worry
          near_miss: do not call
        - name: never happened
          regex: '^never {never_happened}'
          matches: never seen it
          near_miss: never send it
        - name: no rush
          regex: '^no {rush}\b|^(no|not|nothing|none|never)$'
          matches: no rush
          near_miss: no nuts
        - name: not sure
          regex: '^not {sure}\b'
          matches: not sure why
          near_miss: not by post
        - name: nothing urgent
          regex: '^nothing (new|wrong|personal|against|came|changed|urgent|major|serious|fancy|special|much|else$|works|happens|seems|is|yet|to)\b'
          matches: nothing urgent
          near_miss: nothing spicy
        - name: must have happened
          regex: '\b(must|should|may|can) (not |never )?have {happened}\b'
          matches: i must have lost it
          near_miss: it must have wheels
        - name: must say
          regex:
            - '\b(must|have to|got to) (say|admit|confess|dash|run$|go$|ask|be honest)\b'
            - '\b(i|we|he|she) (\w+ )?(have|has|got|need|needs) to (go|get|leave|work|run|come|be|finish|start)\b'
            - '\bi (\w+ )?(have|need) to (keep|use)\b'
          matches: i must say
          near_miss: it must fit
        - name: must be a mistake
          regex: '\bmust (be|get|sound|seem|look|think) (\w+ly |so |very |quite )?{a_mistake}'
          matches: it must be a mistake
          near_miss: it must be a window seat
        - name: must be that old
          regex: '\bmust be (\w+ )?# (since|ago|old|now|by now)\b'
          matches: 'it must be # old'
          near_miss: 'it must be # wide'
        - name: you must know
          regex:
            - '^you must (be|get (this|that|so|a lot)|hear|have|think|see)\b'
            - '^there (must|has to) be (a way|a better|an easier|some)\b'
            - '\bmust (see|have|read|do|try|visit)s?$'
            - '\ba must (see|read|try|visit)\b'
          matches: you must be busy
          near_miss: you must call
        - name: not want to bother
          regex:
            - '\bnot want to {bother}\b'
            - '\bnot want (another|a repeat|(any )?(more )?(trouble|hassle|fuss|surprises|drama|problems))\b'
          matches: i do not want to bother you
          near_miss: i do not want to fly
        - name: do not mind
          regex:
            - '^(do not|not|never) (care|mind|fussed)\b.*'
            - '\bnot (have|get|take) (it|this|that) any other way\b'
            - '\bneeds? to know\b'
            - '\b(has|have) to be (the (best|worst|\w+est)|said|seen)\b'
          matches: do not mind which
          near_miss: do not send it
        - name: should not take long
          regex: '\b(should|may) not (take (long|much)|be (hard|difficult|a problem|too|able|happening|possible|right|the right)|matter|know|remember)\b'
          matches: it should not take long
          near_miss: it should not take cards
        - name: cannot do it myself
          regex: '\bcan not (do (it|this|that|anything|much)|take (it|this)|manage to)\b ?($|myself|from|on my|without|any|with|online|in the app)'
          matches: i can not do it myself
          near_miss: i can not do stairs
        - name: the only
          regex:
            - '\b(the|my|our|your|his|her|their) only\b'
            - '\bif only\b'
            - '\bnot only\b'
            - '\bonly (just|joking|kidding|asking|wondering|curious|human|fair|takes?|a (small|quick|minor|little|few|bit))\b'
          matches: the only problem
          near_miss: only the blue
        - name: merely
          regex: '^(i|we|he|she|they|it|that|this|there) (\w+ )?only {only_what}\b|\b(am|is|are) only\b'
          matches: i only know the name
          near_miss: only use the name
        - name: keep me posted
          regex:
            - '^keep (up|me posted|me updated|the change|getting|having|seeing|going|\w+ing)\b'
            - '^always (a|happy|nice|good|great|the same|love)\b'
          matches: keep me posted
          near_miss: keep it small
        - name: ignore that
          regex: '^(ignore|skip) (that|this|what|my)\b|\bwithout (a doubt|success|luck|warning|delay|fail|any luck)\b'
          matches: ignore that
          near_miss: ignore drafts
        - name: quoted message
          regex: '\b(says?|said|reads?|shows?|tells? me|told me|error|message) (that )?(\S+ ){0,3}(must|not allowed|not permitted|only)\b'
          matches: the page says it must match
          near_miss: the page must match
      narrative:
        - name: past tense
          regex: '\b(was|were|had|did|been|ago|yesterday|used to|supposed to|since|so far|last (night|time))\b'
          matches: it was late
          near_miss: it is late
        - name: someone did
          regex: '^(\S+ ){0,3}?(i|we|he|she|it|they|you|nothing|nobody|one) (have |has |just |only |already |never |still |also )*{did}\b'
          matches: i ordered a lamp
          near_miss: i need a lamp
        - name: something did
          regex: '^(the|my|our|this|that|no|only) (\S+ ){1,5}{it_did}( (#|in|on|at|up|with|without|by|after|before|over|only|the|me|so)\b| #|$)'
          matches: the parcel arrived
          near_miss: the parcel is red
        - name: about the speaker
          regex: '^(i|we|he|she|they) (\w+ )?(am|are|is|(have|has) (a|an|the|no|#|my|only|got a)|live|work|run|own|keep|usually|normally|often) '
          matches: i live in leeds
          near_miss: i want a lamp
        - name: how things are
          regex: '^(\S+ ){1,4}(is|are|takes|runs|lasts|closes|opens|expires|starts|ends) (\w+ ){0,3}(over|under|until|till|after|before|by|more than|less than|above|below|only|without) '
          matches: 'the shop closes after #'
          near_miss: 'close the shop after #'
        - name: nothing works
          regex: '^(nothing|no one|nobody|none) (\S+ ){0,3}(makes|works|seems|looks|adds|loads|matches|helps|happens|is|are|has|knows|answers)\b'
          matches: nothing works
          near_miss: nothing spicy
        - name: it is so
          regex: '^(it|there|this|that) (is|are|has|keeps|takes|works|shows|crashes|fails|happens)\b'
          matches: it keeps failing
          near_miss: keep it
      requests:
        - name: please or could you
          regex:
            - '\b(please|kindly)\b'
            - '\b(can|could|would|will) (you|someone|we)\b'
            - '\b(can|could|may) i (get|have|book|order)\b'
            - '^let us\b'
          matches: could you call
          near_miss: you could call
        - name: i need
          regex:
            - '\b(i|we) (\w+ly |also |just )?(need|want|would like|would love|am looking|are looking|require|am after)\b'
            - '^(need|want|looking for)\b'
          matches: i need a lamp
          near_miss: i have a lamp
        - name: asks that
          regex: '\b(asks?|asked|wants?|requests?|requested|would like|needs?)( that| you| us| it| them| to)\b'
          matches: she wants you to call
          near_miss: she called you
        - name: a wish that is reported
          regex: '^the (user|customer|client|owner)s? (wants?|would like|requires?)\b'
          matches: the client wants the door painted
          near_miss: the client has a door
        - name: common imperative
          regex: '^(only )?(get|give|make|put|take|use|touch|leave|try|have|go|let|include|keep|help|sort)\b'
          matches: get a lamp
          near_miss: i get a lamp
      holds:
        - name: held for a look
          regex:
            - '\b{held}\b'
            - '^(draft|propose)\b'
            - '\b(see|read|check|review|vet|proof\w*|look (at|over)) (\S+ ){0,3}(before|first)\b'
          matches: save it as a draft
          near_miss: send the draft
      reports:
        - name: keep it short
          regex: '^keep (it|the (reply|answer|message)) (short|brief|concise)$'
          matches: keep it short
          near_miss: keep it cold
        - name: send back
          regex:
            - '^(you (must|should) )?(return|reply|respond|report|answer|output|summari[sz]e (what|the (result|outcome)))\b'
            - '^(tell|send|give|let|show|get) (me|us)\b'
            - '^confirm (the|when|what|once|back|to (me|us))\b'
            - '^(give|state|provide|list|include) (back )?(the|what|when|its) (\w+ ){0,3}(id|number|reference|code|count|link|url|result|status|done)\b'
          matches: return the number
          near_miss: book the return
      manners:
        - name: in what way
          regex:
            - '\b(while|whilst|as an?|using|via|so that|ensuring|by means of|in \w+( \w+)? (mode|form|format|terms))\b'
            - '\b(in|by) \w+$'
            - '\bwith \w+$'
            - '\w{4}ly$'
          matches: send it via post
          near_miss: send it to me
      obstacles:
        - name: in the way
          regex: '\b{in_the_way}\b|^(nothing|none|no \w+( \w+)? (is|are|has|have))\b'
          matches: it is sold out
          near_miss: it is sold here
      concessions:
        - name: what stood in the way is over
          regex: '\b(lifted|expired|lapsed|been (cleared|waived|resolved))\b'
          matches: the freeze has expired
          near_miss: the freeze expires soon
        - name: giving way
          regex:
            - '\b(then$|oh well|in that case|never mind|whatever|fair enough|so be it|will do$|have to do$|anyway$)'
            - '^(ok|okay|fine|alright|right|go on) then\b'
          matches: in that case book it
          near_miss: in that box
      doubts:
        - name: open question
          regex: '\b(open|outstanding|unresolved|unanswered) (question|point|issue)s?\b'
          matches: an open question
          near_miss: an open door
        - name: unclear whether
          regex: '\b(unclear|not clear|unknown|not known|unconfirmed|undecided|not (yet )?(been )?(confirmed|decided|established))( yet)? (whether|if|which|who|when|what|how)\b'
          matches: unclear whether it fits
          near_miss: an unclear photo
        - name: still to find out
          regex: '\bstill (need|needs|have|has) to (find out|confirm|clarify|establish|decide|know) (whether|if|which|who|when|what|how)\b'
          matches: we still need to confirm whether it fits
          near_miss: we still need to pay
      lacks:
        - name: needs or asks
          regex:
            - '\b(need|needs|require|requires|required|missing|lack|without)\b'
            - '\b(provide|send me|send the|give me|tell me|let me know|share|supply|specify)\b'
          matches: please provide the number
          near_miss: here is the number
        - name: once i have
          regex: '\b(once|as soon as|until) (i|we) (have|get|know)\b|\blet me have\b'
          matches: once i have the number
          near_miss: once you have the number
        - name: does not have
          regex:
            - '\b(not|never) (\w+ )?(have|see|know|find|identify|locate|given|provided|included|told|receive|received|get)\b'
            - '\b(have|was|got) no\b'
            - '^no .* (given|provided|included|specified|supplied|mentioned|named|attached)\b'
          matches: i do not have the number
          near_miss: i have the number
      offers:
        - name: offer or preference
          regex:
            - '\b(would you (like|prefer|rather)|do you (want|prefer|need)|can i help|anything else|you (may|might|will) need|no need|not need)\b'
            - '^(shall|should) i\b'
            - '^(if|should you|when|whenever)\b'
          matches: would you like a receipt
          near_miss: i would like a receipt
      announcements:
        - name: handing you over
          regex: '{i_will_or_have_gone}{just}*{pass_on} you (over |on |off |back |across |along )(to|now)\b'
          matches: i am passing you over to billing
          near_miss: i am passing your note to billing
        - name: transferring you
          regex: '{i_will}{just}*{transfer_you}'
          matches: i will transfer you to billing
          near_miss: i will transfer your money
        - name: you are being transferred
          regex: '\byou (are being|will (now )?be|have been|are now being) (transferred|put through|handed over)\b'
          matches: you are being transferred
          near_miss: you are being charged
      referrals:
        - name: passing the case
          regex: '{i_will_or_and}{just}*{pass_or_assign} (you|this( one)?|it|that|things|everything|(your|the|this) (\w+ ){0,2}{the_case}) (\w+ ){0,2}(to|with)\b'
          matches: i will forward your case to billing
          near_miss: i will forward your parcel to leeds
        - name: handing over to
          regex:
            - '\b(i|we) (am|are|will|have) (now |just )?hand(ing|ed)? (your|the|this) (\w+ ){1,2}(over |off )?to\b'
            - '^over to\b'
          matches: over to billing
          near_miss: it went over to billing
        - name: opening participle
          regex: '(^|[,:;] )(now )?{passing} ((you|this|it|(your|the|this) (\w+ )?{your_case}) )?(\w+ ){0,1}(to|with)\b'
          matches: routing you to billing
          near_miss: the routing number
        - name: transferring to
          regex: '{i_will_or_and}{just}*{transferring} to\b'
          matches: i am transferring to billing
          near_miss: i am transferring funds
        - name: sending you to
          regex: '({i_will_or_and}{just}*|^|[,:;] )({send} (you|your (\w+ )?(case|request|ticket|call|chat|query)) (over |on |across |in touch |in contact |connected )?|(send|sending|sent) (this|it) (over|on|across) )(to|with)\b'
          matches: i will send you to billing
          near_miss: i will send you a receipt
        - name: bringing in
          regex: '({i_will_or_and}{just}*|^|[,:;] )(bring(ing)?|brought|loop(ing|ed)?|pull(ing|ed)?|call(ing|ed)?) in\b'
          matches: let me bring in billing
          near_miss: let me bring it
        - name: case has been passed
          regex:
            - '\b((your|the|this) (\w+ )?{that_case}|this) (is being|has (now )?been|will now be|is now being) {passed} (\w+ )?to\b'
            - '\byou (are (now )?being|will (now )?be) (connected|routed|redirected|passed)\b'
          matches: your case has been passed to billing
          near_miss: your case has been closed
        - name: will take over
          regex:
            - '^(\w+ ){1,5}(will|is going to|are going to) (now )?{take_over}\b'
            - '^(\w+ ){1,5}(is|are) (now )?taking over\b'
          matches: billing will take it from here
          near_miss: billing will take cards
        - name: asked to take over
          regex: '\b((i|we) (have asked|am asking|will ask|will have|will get)|let me (ask|get|have)) (\w+ ){1,5}(to )?{take_it_over}\b'
          matches: i have asked billing to take over
          near_miss: i have asked billing to call
      hedges:
        - name: condition or past
          regex: '\b(if|unless|once|whenever|in case|should you|otherwise|as soon as|after you|when you|before i|before we|earlier|previously|last time|yesterday)\b'
          matches: if it fails i will transfer you
          near_miss: i will transfer you
        - name: denied or possible
          regex: '\b(not|never|unable|no need|can|could|would|might|may) (\w+ ){0,3}(transfer|connect|hand|pass|rout|redirect|forward|escalat|put|refer)'
          matches: i can not transfer you
          near_miss: i will transfer you
      failures:
        - name: opens with error
          regex:
            - '^(an? )?(\w+ ){0,2}?(error|exception)( (occurred|while|when|during|in|executing|calling|running|invoking|\d+)\b|$)'
            - '^(err|error|exception|traceback|fatal|failure|failed)\b'
            - '^(value|type|key|runtime|timeout|connection|permission|http|os|api|validation|tool) (error|exception)\b'
          matches: error while saving
          near_miss: saved with no error at all
        - name: unable to
          regex: '^(sorry |unfortunately |oops )?(i |we )?(was |were |am |are )?(unable to|not able to|could not|couldn t|cannot|can t|failed to)\b'
          matches: unable to save
          near_miss: able to save
        - name: did not go through
          regex: '^(sorry |unfortunately )?(the |your )?(\w+ ){0,3}{failed}\b|^(\w+ ){0,3}timeout( after|$)'
          matches: the payment failed
          near_miss: the payment went through
        - name: declined
          regex:
            - '^((the|your) )?(\w+ ){0,2}{a_payment} (was |has been )?(declined|rejected|refused|denied|aborted)\b'
            - '^(declined|rejected|refused|denied|aborted|forbidden)\b'
          matches: the card was declined
          near_miss: the card was charged
        - name: service down
          regex: '^(http )?(\d\d\d )?(\w+ ){0,3}{service_down}\b|^(http )?[45]\d\d (forbidden|bad request|conflict)'
          matches: service unavailable
          near_miss: service available
        - name: try again
          regex:
            - '\bnothing (was|has been) (booked|sent|charged|saved|paid|created|submitted)\b.*\b(try again|retry)\b'
            - '\b(try again later|please (try again|retry))$'
          matches: please try again
          near_miss: please call again
        - name: not answering
          regex: '^(\w+ ){1,4}(is|are) not (answering|responding|reachable)\b'
          matches: the host is not responding
          near_miss: the host is responding
        - name: returned an error
          regex:
            - '^(the )?(\w+ ){0,3}(returned|responded with|replied with) (an? )?(http |status )?(5\d\d|error)\b'
            - '^invalid (\w+ ){0,2}\w*[^d]$'
            - '^(unexpected|internal|unknown|network) error\b'
            - '^(operation|action|request) not (permitted|allowed|supported)\b'
          matches: the api returned 503
          near_miss: the api returned 200
      non_failures:
        - name: no errors or no results
          regex:
            - '\b(no|0|zero|without) (\w+ )?(errors?|failures?|failed|exceptions?)\b'
            - '\b(not found|no (results?|match|matches|matching|records?|such)|could(n t| not) find|(unable to|cannot|can t) find)\b'
          matches: no errors
          near_miss: two errors
        - name: about failures
          regex:
            - '^(errors?|failures?|exceptions?|failed) (rate|rates|count|counts|budget|logs?|report|summary|handling|codes|logins?|jobs|tests|payments|attempts|none|0)\b'
            - '^\d+ (\w+ ){0,2}(failed|timed out|not|rejected)'
            - '\b(succeeded|successfully|\d+ passed)\b'
            - '^(last|previous|latest|found)\b'
          matches: error rate is low
          near_miss: error while saving
        - name: done with a failed thing
          regex:
            - '^(the|an?|your|all) (failed|declined|rejected|unsuccessful)\b'
            - '^(\w+ )?(created|filed|logged|opened|added|recorded|resolved|retried)\b'
            - '\b(as requested|on your behalf|every)\b'
            - '^\w+ (issued|sent|booked|paid|completed|confirmed|done)\b'
            - '\b(rule|page|message|template) (added|created|updated)\b'
            - '^(declined|rejected|denied|refused) (the|\d+)\b'
          matches: the failed job was retried
          near_miss: the job failed
      escalations:
        - name: transfer to a human
          regex: '^(\w+ )?{hand_off} (\w+ )?(to|with) (a |the )?{a_human}$'
          matches: transfer to human
          near_miss: transfer to savings
        - name: ask a human
          regex: '^(ask|request|call|contact|consult|page|need|get) (a |for )?(human|operator|live agent|on call|oncall)( (help|input|review|approval|assistance|support|agent|intervention|handoff|engineer|feedback))?$'
          matches: ask human
          near_miss: ask billing
        - name: human or escalate
          regex:
            - '^human( (handoff|handover|escalation|review|approval|input|assistance|help|in the loop|takeover))?$'
            - '^escalate( (case|ticket|issue|conversation|request|chat|call))?$'
            - '^escalate (\w+ )?to (a )?(manager|supervisor)$'
          matches: escalate ticket
          near_miss: escalate privileges
    quantities:
      numbers: {
        2: two, 3: three, 4: four, 5: five, 6: six, 7: seven, 8: eight, 9: nine, 10: ten, 11: eleven, 12: twelve,
        13: thirteen, 14: fourteen, 15: fifteen, 16: sixteen, 17: seventeen, 18: eighteen, 19: nineteen, 20: twenty,
        30: thirty, 40: forty, 50: fifty, 60: sixty, 70: seventy, 80: eighty, 90: ninety, 0.5: "half a, half an",
        1.5: one and a half, 2.5: two and a half, 0.25: "a quarter of a, a quarter of an"}
      multipliers: {12: dozen, 100: hundred, 1000: "thousand, grand", 1000000: "million, mn", 1000000000: "billion, bn"}
      articles: a, an, one
      ordinals: {
        1: first, 2: second, 3: third, 4: fourth, 5: fifth, 6: sixth, 7: seventh, 8: eighth, 9: ninth, 10: tenth,
        11: eleventh, 12: twelfth, 13: thirteenth, 14: fourteenth, 15: fifteenth, 16: sixteenth, 17: seventeenth,
        18: eighteenth, 19: nineteenth, 20: twentieth, 21: twenty first, 22: twenty second, 23: twenty third,
        24: twenty fourth, 25: twenty fifth, 26: twenty sixth, 27: twenty seventh, 28: twenty eighth, 29: twenty ninth,
        30: thirtieth, 31: thirty first}
      ordinal_endings: st, nd, rd, th
      date_links: of
      currencies: {GBP: "pound, pounds, quid, sterling", USD: bucks, CHF: "franc, francs", INR: rupees}
      units:
        percent: {1: "percent, per cent"}
        money: {0.01: "cent, cents, pence"}
        duration:
          1: second, seconds
          60: minute, minutes
          3600: hour, hours
          86400: d, day, days, night, nights, working days, business days, calendar days
          604800: week, weeks, wk, wks
          1209600: fortnight
          2592000: month, months
          31536000: year, years, yr, yrs
        mass: {1: "gram, grams", 1000: "kilogram, kilograms", 1000000: "ton, tons", 0.001: milligrams}
        length: {0.01: "centimetres, centimeters", 1: "metre, metres, meter, meters", 1000: "kilometre, kilometres, kilometer, kilometers",
                 1609: "mile, miles", 0.3048: "foot, feet", 0.0254: "inch, inches"}
        volume: {1: "litre, litres, liter, liters", 0.001: "millilitres, milliliters"}
        data: {1000000: "megabyte, megabytes", 1000000000: "gigabyte, gigabytes, gig, gigs", 1000000000000: "terabyte, terabytes"}
      amounts:
        time: {720: "noon, midday", 0: midnight}
        duration: {900: quarter of an hour, 1800: half an hour, 5400: an hour and a half, 15552000: half a year}
        number: {2: twice, 6: half a dozen}
        percent: {10: a tenth, 20: a fifth, 25: a quarter off, 50: "half price, half off"}
      clock: {0: "am, in the morning", 12: "pm, in the afternoon, in the evening, at night", 24: oclock}
      clock_fractions: {30: half past, 15: quarter past, -15: quarter to}
      months: {
        1: "january, jan", 2: "february, feb", 3: "march, mar", 4: "april, apr", 5: may, 6: "june, jun", 7: "july, jul",
        8: "august, aug", 9: "september, sep, sept", 10: "october, oct", 11: "november, nov", 12: "december, dec"}
      weekdays: {
        1: "monday, mondays, mon", 2: "tuesday, tuesdays, tue, tues", 3: "wednesday, wednesdays, wed",
        4: "thursday, thursdays, thu, thur, thurs", 5: "friday, fridays, fri", 6: "saturday, saturdays", 7: "sunday, sundays"}
      periods:
        today: today, tonight, end of day, end of the day, eod, close of business, same day
        tomorrow: tomorrow, next day
        morning: morning, mornings
        afternoon: afternoon, afternoons
        evening: evening, evenings
        weekend: weekend, weekends
        weekday: weekday, weekdays
        week: this week, end of the week, end of week, end of this week
        next_week: next week
        month: this month, end of the month, end of month, month end, end of this month
        office_hours: business hours, office hours, working hours, opening hours
    results:
      blanks: >-
        not provided, not given, not available, not specified, not known, not applicable, unspecified, nothing, no, empty,
        no open questions, no questions, no constraints, none known, none so far, none at this time, none outstanding,
        there are none
