alert_cases:
  - name: a deploy takes a busy route from 5% to 25%
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 20, fail: {constraints: 0.05}}
      - {for: 10m, per_minute: 20, fail: {constraints: 0.25}}
      - {for: 10m, per_minute: 20, fail: {constraints: 0.05}}
    expect: [{after: 1h, by: 1h5m, signal: fail, checks: [constraints], resolved: true}]

  - name: a rise from 5% to 8% is too small to wake anyone
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 60, fail: {constraints: 0.05}}
      - {for: 1h, per_minute: 60, fail: {constraints: 0.08}}
    expect: []

  - name: a doubling is caught in time, though it is no emergency
    rule: veto_spike
    traffic:
      - {for: 2h, per_minute: 20, fail: {constraints: 0.15}}
      - {for: 1h, per_minute: 20, fail: {constraints: 0.3}}
    expect: [{after: 2h, by: 2h20m}]

  - name: a route that has always failed 30% of the time is steady
    rule: veto_spike
    traffic: [{for: 1h, per_minute: 30, fail: {outcome: 0.3}}]
    expect: []

  - name: a quiet route breaks altogether
    rule: veto_spike
    traffic:
      - {for: 8h, per_minute: 0.1}
      - {for: 2h, per_minute: 0.1, fail: {event: 1}}
    expect: [{after: 8h, by: 9h40m, resolved: false}]

  - name: four failures in a row are an anecdote
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 10}
      - {for: 24s, per_minute: 10, fail: {event: 1}}
      - {for: 10m, per_minute: 10}
    expect: []

  - name: a new route starts out broken, and is fixed
    rule: veto_spike
    traffic:
      - {for: 30m, per_minute: 2, fail: {outcome: 1}}
      - {for: 1h, per_minute: 2, unproven: {outcome: 1}}
    expect: [{by: 5m, signal: fail, resolved: true}]

  - name: a new route that is fixed as soon as it alerts resolves within 25 handoffs
    rule: veto_spike
    traffic:
      - {for: 8m, per_minute: 1, fail: {outcome: 1}}
      - {for: 25m, per_minute: 1}
    expect: [{signal: fail, resolved: true}]

  - name: so does a short break of a healthy route
    rule: veto_spike
    traffic:
      - {for: 2h, per_minute: 1}
      - {for: 6m, per_minute: 1, fail: {outcome: 1}}
      - {for: 25m, per_minute: 1}
    expect: [{signal: fail, resolved: true}]

  - name: a new route that can prove nothing is not broken
    rule: veto_spike
    traffic: [{for: 1h, per_minute: 30, unproven: {state: 1, owner: 1, outcome: 1}}]
    expect: []

  - name: a check that has always been unproven does not alert after a spell of failing
    rule: veto_spike
    traffic:
      - {for: 20m, per_minute: 20, unproven: {outcome: 1}}
      - {for: 1h, per_minute: 20, fail: {outcome: 1}}
      - {for: 20m, per_minute: 20, unproven: {outcome: 1}}
    expect: [{signal: fail, checks: [outcome], resolved: true}]

  - name: content capture is turned off
    rule: veto_spike
    traffic:
      - {for: 30m, per_minute: 10, unproven: {outcome: 1}}
      - {for: 10m, per_minute: 10, unproven: {outcome: 1, state: 1}}
    expect: [{after: 30m, by: 32m, signal: unproven, checks: [state]}]

  - name: a deploy makes a route's briefs leave out a rule, and is rolled back
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 10, suspected: 0.2}
      - {for: 30m, per_minute: 10, suspected: 0.7}
      - {for: 30m, per_minute: 10, suspected: 0.2}
    expect: [{after: 1h, by: 1h5m, signal: suspected, checks: [constraints], resolved: true}]

  - name: a quick rollback resolves, though half of the route's briefs are always suspected
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 10, suspected: 0.5}
      - {for: 3m, per_minute: 10, suspected: 1}
      - {for: 15m, per_minute: 10, suspected: 0.5}
    expect: [{signal: suspected, resolved: true}]

  - name: a route whose briefs have always been paraphrased
    rule: veto_spike
    traffic: [{for: 3h, per_minute: 10, suspected: 0.8}]
    expect: []

  - name: suspicions that rise with failures are the same incident
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 10, suspected: 0.1}
      - {for: 20m, per_minute: 10, suspected: 0.7, fail: {constraints: 0.5}}
    expect: [{signal: fail}]

  - name: handoffs breaking is news even while evidence is missing
    rule: veto_spike
    traffic:
      - {for: 30m, per_minute: 10}
      - {for: 3m, per_minute: 10, unproven: {state: 1}}
      - {for: 5m, per_minute: 10, unproven: {state: 1}, fail: {constraints: 0.5}}
    expect: [{signal: unproven}, {signal: fail}]

  - name: a spike that lasts far longer than the route's past does not become its baseline
    rule: veto_spike
    traffic:
      - {for: 20m, per_minute: 10, fail: {constraints: 0.02}}
      - {for: 12h, per_minute: 10, fail: {constraints: 0.3}}
    expect: [{resolved: false}]

  - name: a fix that only halves the damage resolves nothing
    rule: veto_spike
    traffic:
      - {for: 20m, per_minute: 10}
      - {for: 10m, per_minute: 10, fail: {constraints: 1}}
      - {for: 1h, per_minute: 10, fail: {constraints: 0.4}}
    expect: [{resolved: false}]

  - name: a second spike after a recovery is a second incident
    rule: veto_spike
    traffic:
      - {for: 20m, per_minute: 10}
      - {for: 5m, per_minute: 10, fail: {constraints: 1}}
      - {for: 10m, per_minute: 10}
      - {for: 5m, per_minute: 10, fail: {constraints: 1}}
    expect: [{resolved: true}, {after: 35m, by: 36m, resolved: false}]

  - name: a provider's outage is one incident, though the quiet route shows it an hour later
    rule: veto_spike
    traffic:
      - {receiver: busy, for: 4h, per_minute: 10}
      - {receiver: busy, for: 2h, per_minute: 10, fail: {outcome: 1}}
      - {receiver: middling, for: 4h, per_minute: 2}
      - {receiver: middling, for: 2h, per_minute: 2, fail: {event: 1}}
      - {receiver: quiet, for: 4h, per_minute: 0.1}
      - {receiver: quiet, for: 2h, per_minute: 0.1, fail: {outcome: 1}}
    expect: [{after: 4h, by: 4h1m, routes: 3}]

  - name: an open incident does not swallow a later one
    rule: veto_spike
    traffic:
      - {receiver: first, for: 30m, per_minute: 10}
      - {receiver: first, for: 1h, per_minute: 10, fail: {constraints: 1}}
      - {receiver: second, for: 1h, per_minute: 10}
      - {receiver: second, for: 30m, per_minute: 10, fail: {constraints: 1}}
    expect: [{routes: 1}, {after: 1h, routes: 1}]

  - name: an imported spike pages no one
    rule: veto_spike
    traffic:
      - {for: 30m, per_minute: 20, imported: true}
      - {for: 10m, per_minute: 20, fail: {constraints: 1}, imported: true}
      - {for: 10m, per_minute: 20}
    expect: []

  - name: imported history is a baseline
    rule: veto_spike
    traffic:
      - {for: 1h, per_minute: 20, imported: true}
      - {for: 5m, per_minute: 20, fail: {constraints: 0.2}}
    expect: [{by: 1h3m}]

  - name: a route that wakes up broken in another way is not part of an old incident
    rule: veto_spike
    traffic:
      - {receiver: first, for: 30m, per_minute: 5}
      - {receiver: first, for: 3h, per_minute: 5, fail: {constraints: 1}}
      - {receiver: nightly, for: 20m, per_minute: 5}
      - {receiver: nightly, for: 3h, per_minute: 0}
      - {receiver: nightly, for: 10m, per_minute: 5, fail: {event: 1}}
    expect: [{checks: [constraints]}, {checks: [event]}]
