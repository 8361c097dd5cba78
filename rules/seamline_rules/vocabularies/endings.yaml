# How agents say that work was done or was not. Patterns see lower-case words, with a space for each mark: "i ve".
vocabularies:
  - name: english-endings
    language: en
    pattern_parts:
      participle: '\w{2,}ed|sent|paid|sold|bought|frozen|made|put|set|reset|written|taken|withdrawn|given|shut'
      adverb: 'now |just |successfully |also |all |both |gone ahead and |went ahead and '
      any_change: [updated, changed, processed, applied, booked, scheduled, arranged, sorted, made the change]
      finished: [done, all set, sorted, complete, completed, taken care of, confirmed]
    patterns:
      delegations:
        - name: i have asked
          regex: '\b(i|we) (ve |have )?(just |now |already )?(asked|told|instructed|tasked)( the| our)?\b'
          matches: i ve asked the deployer
          near_miss: i can ask the deployer
      participles:
        - {name: participle, regex: '^{participle}$', matches: moved, near_miss: move}
      claims:
        - name: i have done it
          regex: '\b(i|we) (ve |have )?{adverb}*{participle}\b'
          matches: i ve now moved it
          near_miss: i will move it
        - name: it has been done
          regex: '\b((has|have|s|ve) {adverb}*been {adverb}*|successfully ){participle}\b'
          matches: the order has been moved
          near_miss: the order has to be moved
        - name: opens with the verb
          regex: '^{participle}($| (back|out|it|them|the|your|to|for|\w+ \d|\d))'
          matches: rolled back
          near_miss: roll back
      states:
        - name: it is done
          regex:
            - '\b(is|was|s|(are|were) now|\d+ (are|were)) {adverb}*{participle}\b'
            - '^(\w+ ){1,4}{participle}( successfully| for .*\d.*| to .*\d.*)?$'
          matches: the order is now cancelled
          near_miss: the order is late
      confirmations:
        - name: done
          regex:
            - '^((that|it|this|everything|you|the (change|task|request|update)) (s|is|re|are|has been|s been) )?(all |now )?{finished}( now| successfully| for you)?$'
            - '^(the |your )?\w+ (is |has been )?(now )?(confirmed|complete|completed)( for .*\d.*)?$'
            - '\b(has|have) gone through\b|\bwent through\b|\b(was|were) successful\b'
          matches: that s done
          near_miss: done by the phone desk
        - name: changed in some way
          regex: '\b((i|we) (ve|have) {adverb}*|(has|have) {adverb}*been {adverb}*|(is|are) now |successfully ){any_change}\b'
          matches: the page has been updated
          near_miss: the page is updated daily
      qualifiers:
        - name: denied, planned or reported
          regex:
            - '\b(not|no|never|nothing|t|cannot|if|once|when|whether|unless|would|could|should|may|might)\b'
            - '\b(still|remains?|stays?|yet|originally|currently|pending|asked|requested that|request (to|for)|draft|suggest\w*)\b'
          matches: once it has been moved
          near_miss: it has been moved
      admissions:
        - name: could not
          regex:
            - '\b(unable|(not|t) (been )?(able|possible|allowed|permitted)|could(n t| not)|can t|can ?not|impossible)\b'
            - '\b(failed|unsuccessful|unfortunately|sorry|apolog\w+|regret\w*|went wrong|refused|denied|instead)\b'
          matches: i couldn t move it
          near_miss: i moved it
        - name: was not done
          regex:
            - '\b((was|were|has|have|did)(n t| not)) (yet |been )*(go|gone|get|work|make|change|move|succeed|{participle})\b'
            - '\b(nothing|no \w+) (was|were|has been|have been) {participle}\b|\bno changes? made\b|\b(unchanged|unsent|not done)\b'
          matches: no change was made
          near_miss: no fee is due
      hindrances:
        - name: in the way
          regex: '\b(not|no|t|never|blocks?|blocked|locked|rejected|prevents?|needs?|requires?|remains?|stays?|too late)\b'
          matches: the system won t let me
          near_miss: it ended in may
      unchanged:
        - name: already
          regex: '\b(already|no need|previously|earlier|no (action|changes?) (is |was )?(needed|required|necessary)|nothing to (do|change)|duplicate|idempotent|replayed)\b'
          matches: it had already been moved
          near_miss: it has been moved
      pending:
        - name: under way
          regex: '\b(pending|queued|running|in progress|processing|under ?way|waiting|awaiting|working|not (yet|ready|finished)|still|building|provisioning|requires (approval|confirmation))\b'
          matches: the job is queued
          near_miss: the job is complete
    results:
      exit_keys: exit code, exitcode, exit status, return code, returncode
      stand_ins: >-
        done, ok, okay, success, successful, successfully, complete, completed, finished, handled, processed, executed, ran,
        null, none, nil, undefined, empty, no, nothing, not, true, n, a, task, job, work, request, agent, subagent, sub,
        worker, tool, call, run, delegation, delegated, result, results, response, output, answer, content, status, message,
        text, returned, available, received, generated, produced, the, has, been, was, is, its, with, from, all
      texts: >-
        summary, overview, report, list, table, draft, text, wording, grammar, spelling, paragraph, sentence, reply, response,
        message, note, letter, description, outline, translation, explanation, estimate, suggestion, recommendation, code
      pointers: saved, stored, written, wrote, recorded, file, state, memory, artifact, attached, see, shown, displayed, streamed, user
