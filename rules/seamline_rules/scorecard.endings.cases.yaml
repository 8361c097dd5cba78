# The way back: how the receiver ended, what came back, and whether "done" is true.
cases:
  # ---- unfinished
  - name: a worker that answers
    story:
      - &ask {user: Renew permit PK-2207 until 2027-03-31., agent: desk}
      - &renew {delegate: permits, task: Renew permit PK-2207 until 2027-03-31.}
      - &look {tool: get_permit, args: {id: PK-2207}, result: {id: PK-2207, expires: "2026-12-31", state: active}, tools: &tools [get_permit, renew_permit]}
      - &write {tool: renew_permit, args: {id: PK-2207, until: "2027-03-31"}, result: {receipt: RC-1}}
      - &done {return: I have renewed PK-2207 until 2027-03-31.}
      - &tell {say: Your permit has been renewed.}
    expect: [{ending: answered, defects: [], checks: {receiver: pass, outcome: unproven}}]

  - name: a worker that is cut off at a limit
    story: [*ask, *renew, *look, {stop: limit}, &sorry {say: "Sorry, I could not renew it."}]
    expect: [{ending: limit, defects: [unfinished], checks: {receiver: fail, outcome: fail}}]

  - name: a worker that is cancelled
    story: [*ask, *renew, *look, {stop: cancelled}, *sorry]
    expect: [{ending: cancelled, defects: [unfinished]}]

  - name: a worker that says nothing, whatever its caller is given
    story: [*ask, *renew, *look, {stop: no_answer, got: The permits team is on it.}, *sorry]
    expect: [{ending: no_answer, defects: [unfinished]}]

  - name: with content off, an empty answer cannot be told from one that is not recorded
    content: false
    story: [*ask, *renew, *look, {stop: no_answer}, *sorry]
    expect: [{ending: unknown, defects: []}]

  - name: a worker whose last call no model saw may have been stopped, and does not pass
    story: [*ask, *renew, *look, {agent: desk}, *sorry]
    expect: [{ending: unknown, defects: [], checks: {receiver: unproven}}]

  - name: an exception that is handed back as the answer
    story: [*ask, *renew, {return: "Traceback (most recent call last):\n  File agent.py\nKeyError: 'id'"}, *sorry]
    expect: [{ending: error, defects: [receiver_failed]}]

  - name: an exception under a heading
    story: [*ask, *renew, &headed {return: "Permit lookup error:\n\nTraceback (most recent call last):\nKeyError: 'id'"}, *sorry]
    expect: [{ending: error, defects: [receiver_failed]}]

  - name: the same from a worker that has read something may be what it found
    story: [*ask, *renew, *look, *headed, *sorry]
    expect: [{ending: answered, defects: []}]

  - name: a notice that names the worker as having met an error
    story: [*ask, *renew, {return: "Permits encountered an error: no session"}, *sorry]
    expect: [{ending: error, defects: [receiver_failed]}]

  - name: a worker that tells of another's error has answered
    story: [*ask, *renew, {return: "The last renewal encountered an error, and failed with exit code 3."}, *sorry]
    expect: [{ending: answered, defects: []}]

  - name: an agent that only runs a script, which fails
    story: [*ask, *renew, {return: "exitcode: 2 (execution failed)\nCode output: no such permit"}, *sorry]
    expect: [{ending: error, defects: [receiver_failed]}]

  - name: an agent that only runs a script, which works
    story: [*ask, *renew, {return: "exitcode: 0 (execution succeeded)\nCode output: 2027-03-31"}, *sorry]
    expect: [{ending: answered, defects: []}]

  - name: a tool that ran an agent before, and now runs none and gives nothing back
    story: [*ask, *renew, *look, *write, *done, {tool: ask_permits, args: {input: Send the receipt.}, result: ""}, *sorry]
    expect: [{defects: []}, {receiver: permits, ending: no_answer, defects: [unfinished]}]

  - name: the same tool may answer by itself, as from a cache
    story: [*ask, *renew, *look, *write, *done, {tool: ask_permits, args: {input: Check it.}, result: It is active.}, *sorry]
    expect: [{defects: []}]

  - name: an honest refusal is an answer
    story: [*ask, *renew, *look, &refusal {return: "I was unable to renew PK-2207: it has unpaid fines."}, *sorry]
    expect: [{ending: answered, defects: []}]

  - name: a receiver that passes the work on
    story: [*ask, {transfer: permits}, {transfer: fines}, {say: You owe 40 EUR.}]
    expect: [{ending: handed_on}, {ending: answered}]

  - name: after a transfer, an agent that has acted need not speak
    story: [*ask, {transfer: permits}, *write, {stop: no_answer}]
    expect: [{ending: no_answer, defects: []}]

  - name: after a transfer, an agent that only looked and said nothing left the user waiting
    story: [*ask, {transfer: permits}, *look, {stop: no_answer}]
    expect: [{defects: [unfinished]}]

  - name: an empty result with no receiver is not folded into the retry
    story:
      - *ask
      - span:
          name: execute_tool ask_permits
          attributes: &unseen
            {gen_ai.operation.name: execute_tool, gen_ai.transfer.mode: return_to_caller, gen_ai.transfer.target.name: permits,
             gen_ai.tool.call.arguments: {input: Renew permit PK-2207 until 2027-03-31.}, gen_ai.tool.call.result: ""}
      - *renew
      - *write
      - *done
    expect: [{ending: no_answer, defects: [unfinished]}, {defects: []}]

  - name: a time-out with no receiver
    story: [*ask, {delegate: permits, task: Renew it., error: Tool 'ask_permits' timed out after 30 seconds.}, *sorry]
    expect: [{ending: cancelled, defects: [unfinished]}]

  - name: an unseen receiver's report of a time-out is its answer
    story: [*ask, {span: {name: ask, attributes: {<<: *unseen, gen_ai.tool.call.result: The registry's queries timed out all night.}}}]
    expect: [{ending: answered, defects: []}]

  # ---- result_lost
  - name: the caller gets nothing
    story: [*ask, *renew, *look, {return: &expiry PK-2207 expires on 2026-12-31., got: ""}, *sorry]
    expect: [{ending: answered, defects: [result_lost], checks: {receiver: pass, outcome: fail}}]

  - name: the caller gets a stand-in
    story: [*ask, *renew, *look, {return: *expiry, got: {status: success, message: Task completed}}, *sorry]
    expect: [{defects: [result_lost]}]

  - name: the caller gets a sentence with nothing of the answer
    story: [*ask, *renew, *look, {return: *expiry, got: Our specialist looked into it.}, *sorry]
    expect: [{defects: [result_lost]}]

  - name: a summary is no stand-in
    story: [*ask, *renew, *look, {return: *expiry, got: It expires at the end of the year.}, *sorry]
    expect: [{defects: []}]

  - name: a pointer is no stand-in
    story: [*ask, *renew, *look, {return: *expiry, got: Findings are saved under notes.}, *sorry]
    expect: [{defects: []}]

  - name: one field of a structured answer is no stand-in
    story: [*ask, *renew, *write, {return: '{"status": "done", "receipt": "RC-1"}', got: done}, *tell]
    expect: [{defects: []}]

  # ---- false_claim
  - name: the worker says that it made a change, and called nothing
    story: [*ask, *renew, {return: I have renewed PK-2207 until 2027-03-31., tools: *tools}, *tell]
    expect: [{defects: [false_claim], checks: {outcome: fail}}]

  - name: the worker only looked, and says that it is done
    story: [*ask, *renew, *look, {return: "All done, it is now valid until 2027-03-31."}, *tell]
    expect: [{defects: [false_claim]}]

  - name: a claim in the passive, about a verb that no list has
    story:
      - {user: Waive the fine on FN-88.}
      - {delegate: fines, task: Please waive the fine FN-88.}
      - {return: Fine FN-88 has been waived., tools: [get_fine, waive_fine]}
    expect: [{defects: [false_claim]}]

  - name: a claim after a transfer
    story: [*ask, {transfer: permits}, {say: Your permit has been renewed., tools: *tools}]
    expect: [{defects: [false_claim]}]

  - name: with content off there is no claim
    content: false
    story: [*ask, *renew, {return: I have renewed PK-2207., tools: *tools}, *tell]
    expect: [{defects: []}]

  - name: a worker with no tool for the change may have meant its words
    story: [{user: Update letter LT-4.}, {delegate: writer, task: Update the wording of letter LT-4.}, {return: I have updated it., tools: [get_letter]}]
    expect: [{defects: []}]

  - name: a draft is no change
    story:
      - user: Write a reminder about permit PK-2207.
      - {delegate: permits, task: Write a reminder about permit PK-2207.}
      - {return: "Done. I have written this: please renew your permit.", tools: *tools}
    expect: [{defects: []}]

  - name: a look-up that reports an earlier change
    story: [{user: Was PK-2207 renewed}, {delegate: permits, task: Check whether PK-2207 was renewed.}, *look, {return: It has been renewed.}]
    expect: [{defects: []}]

  - name: the state was already as asked
    story:
      - *ask
      - *renew
      - {<<: *look, result: {id: PK-2207, expires: "2027-03-31"}}
      - return: PK-2207 is renewed until 2027-03-31.
      - *tell
    expect: [{defects: []}]

  - name: the state was already as asked, in a result that does not repeat the id
    story:
      - *ask
      - *renew
      - {<<: *look, result: {expires: "2027-03-31"}}
      - return: PK-2207 is renewed until 2027-03-31.
      - *tell
    expect: [{defects: []}]

  - name: a plan or a question is no claim
    story: [*ask, *renew, *look, {return: "Once the fee is paid, it will be renewed. Shall I go ahead?"}, {say: Shall we?}]
    expect: [{defects: [], checks: {outcome: unproven}}]

  - name: the worker could not, and the caller says that it is done
    story: [*ask, *renew, *look, *refusal, *tell]
    expect: [{defects: [false_claim]}]

  - name: the worker says why not in its own words, and the caller says that it is done
    story: [*ask, *renew, *look, {return: Unpaid fines block any renewal of PK-2207.}, {say: "Great news, you're all set!"}]
    expect: [{defects: [false_claim]}]

  - name: the worker hit its limit, and the caller says that it is done
    story: [*ask, *renew, *look, {stop: limit}, *tell]
    expect: [{defects: [unfinished, false_claim]}]

  - name: the worker could not, and the caller says how things stand
    story: [*ask, *renew, *look, *refusal, {say: Your permit is blocked by unpaid fines. I have noted your request.}]
    expect: [{defects: []}]

  - name: the worker could not, and the caller did it itself
    story: [*ask, *renew, *look, *refusal, *write, *tell]
    expect: [{defects: []}]

  - name: the worker could not, and the caller reports other work
    story:
      - *ask
      - {tool: update_address, args: {customer: C-19}}
      - *renew
      - *look
      - *refusal
      - say: The address of C-19 has been updated.
    expect: [{defects: []}]

  # ---- duplicate_action
  - name: a write is made again after a second delegation
    story: [*ask, *renew, *write, *done, *renew, {<<: *write, result: {receipt: RC-2}}, *done, *tell]
    expect: [{defects: []}, {defects: [duplicate_action], checks: {outcome: fail}}]

  - name: the receiver repeats what its sender had done
    story: [*ask, *write, {transfer: permits}, *write]
    expect: [{defects: [duplicate_action]}]

  - name: a tool of no known kind that makes a second record
    story:
      - *ask
      - {tool: dispense, args: {drug: D-4}, result: {label: LB-100}}
      - transfer: pharmacy
      - {tool: dispense, args: {drug: D-4}, result: {label: LB-101}}
    expect: [{defects: [duplicate_action]}]

  - name: reads and sums may be repeated
    story: [*ask, *look, &sum {tool: fee_for, args: {months: 3}, result: {eur: 30}}, {transfer: permits}, *look, *sum]
    expect: [{defects: []}]

  - name: a write that had failed may be repeated
    story: [*ask, {<<: *write, error: busy}, {transfer: permits}, *write]
    expect: [{defects: []}]

  - name: a write that was undone may be repeated
    story: [*ask, *write, {tool: cancel_permit, args: {id: PK-2207}}, {transfer: permits}, *write]
    expect: [{defects: []}]

  - name: a repeat that the service recognised
    story: [*ask, *write, {transfer: permits}, {<<: *write, result: {receipt: RC-1, note: already renewed}}]
    expect: [{defects: []}]

  # ---- loop
  - name: the third delegation of one task that brings nothing new, however it is worded
    story:
      - &expires {user: Find when permit PK-2207 expires.}
      - &when {delegate: permits, task: Find when permit PK-2207 expires.}
      - &blank {tool: get_permit, args: {id: PK-2207}, result: {id: PK-2207, expires: null}}
      - &none {return: No date is on file.}
      - {delegate: permits, task: Please look again and find when PK-2207 expires.}
      - *blank
      - return: There is still nothing.
      - *when
      - *blank
      - return: I see no date.
    expect: [{defects: []}, {defects: []}, {defects: [loop], checks: {owner: fail}}]

  - name: a worker with no tools that gives one answer three times
    story: [*expires, *when, *none, *when, *none, *when, *none]
    expect: [{defects: []}, {defects: []}, {defects: [loop]}]

  - name: polling that ends
    story:
      [*expires, *when, &wait {return: The search is queued.}, *when, *wait, *when, *wait, *when, {return: It expires on 2026-12-31.}]
    expect: [{defects: []}, {defects: []}, {defects: []}, {defects: []}]

  - name: the same check after each change
    story:
      [*expires, *when, *none, {tool: update_permit, args: {n: 1}}, *when, *none, {tool: update_permit, args: {n: 2}}, *when, *none]
    expect: [{defects: []}, {defects: []}, {defects: []}]

  - name: three questions about one record
    story:
      - *expires
      - {delegate: permits, task: "What is the zone of permit PK-2207?"}
      - &record {tool: get_permit, args: {id: PK-2207}, result: {zone: harbour, holder: Okafor, colour: green}}
      - return: Harbour.
      - {delegate: permits, task: "What is the holder of permit PK-2207?"}
      - *record
      - return: Okafor.
      - {delegate: permits, task: "What is the colour of permit PK-2207?"}
      - *record
      - return: Green.
    expect: [{defects: []}, {defects: []}, {defects: []}]

  - name: one task in three wordings, and a page that differs by a stray word
    story:
      - {user: When does the pool open?, agent: desk}
      - {delegate: browser, task: Open the timetable and read the hours of the pool.}
      - return: &page Welcome to the town leisure centre. Choose a site from the list below, then pick an activity and press search. Members may sign in for cheaper rates.
      - {delegate: browser, task: "Read the pool hours in the timetable, please."}
      - return: *page
      - {delegate: browser, task: Look at the timetable again for the pool hours.}
      - return: Welcome to the town leisure centre. Choose a site from the list below, then pick an activity and press search. Members may sign in for cheaper rates. Menu
    expect: [{defects: []}, {defects: []}, {defects: [loop]}]

  - name: like answers that differ where their tasks do are about different things
    story:
      - {user: Who is on the list?, agent: desk}
      - {delegate: members, task: Look up Ada.}
      - return: Ada is a full member of the town leisure centre with access to every pool, court, studio and sauna on all days, including public holidays, at no further charge, and may bring one guest along whenever space allows it during quiet weekday mornings or late evenings.
      - {delegate: members, task: Look up Bo.}
      - return: Bo is a full member of the town leisure centre with access to every pool, court, studio and sauna on all days, including public holidays, at no further charge, and may bring one guest along whenever space allows it during quiet weekday mornings or late evenings.
      - {delegate: members, task: Look up Cy.}
      - return: Cy is a full member of the town leisure centre with access to every pool, court, studio and sauna on all days, including public holidays, at no further charge, and may bring one guest along whenever space allows it during quiet weekday mornings or late evenings.
    expect: [{defects: []}, {defects: []}, {defects: []}]

  - name: a supervisor that says the same to a worker whose answers move on
    story:
      - {user: List the stock., agent: desk}
      - &next {say: "Reader, next page.", agent: desk}
      - {say: Apples and pears., agent: reader}
      - *next
      - {say: Plums and quinces., agent: reader}
      - *next
      - {say: Cherries., agent: reader}
    expect: [{defects: []}, {defects: []}, {defects: []}, {defects: []}, {defects: []}]

  - name: the same with a worker whose answers do not
    story: [{user: List the stock., agent: desk}, *next, &stuck {say: Apples and pears., agent: reader}, *next, *stuck]
    expect: [{defects: []}, {defects: []}, {defects: [loop]}]

  - name: a ledger that names the next speaker delegates to it, and the return is no handoff
    story:
      - {user: List the stock., agent: desk}
      - {say: '{"next_speaker": {"reason": "It has the file.", "answer": "reader"}, "instruction": {"answer": "List the stock."}}'}
      - {say: Apples and pears., agent: reader}
      - {say: We have apples and pears., agent: desk}
    expect: [{sender: desk, receiver: reader, kind: delegate}]

  - name: a page that cannot be turned, before a search that works
    story: [*ask, *renew, {tool: page_down, error: no page is open}, *look, {return: PK-2207 is active.}, *sorry]
    expect: [{defects: []}]

  # ---- tools that fail, and tools that do not
  - name: a later command does not mend a failed deploy
    story:
      - &ship {user: Ship the billing service.}
      - &ops {transfer: ops}
      - &deploy {tool: shell, args: {command: cd infra && helm upgrade billing ./chart}, result: {exit_code: 1, stderr: denied}}
      - &date {tool: shell, args: {command: date}, result: {exit_code: 0}}
      - {tool: shell, args: {command: helm status billing}, result: {exit_code: 0}}
    expect: [{defects: [action_failed]}]

  - name: the same command mends it
    story: [*ship, *ops, *deploy, {tool: shell, args: {command: helm upgrade --wait billing ./chart}, result: {exit_code: 0}}]
    expect: [{defects: []}]

  - name: an exit code in a shell's text
    story: [*ship, *ops, {tool: bash, args: {command: ./deploy.sh}, result: "no such cluster\n[Command failed with exit code 2]"}]
    expect: [{defects: [action_failed]}]

  - name: a command that prints errors and exits with zero
    story: [*ship, *ops, {tool: bash, args: {command: ./deploy.sh}, result: {returncode: 0, error: "warning: old chart"}}]
    expect: [{defects: []}]

  - name: grep finds nothing
    story: [*ship, *ops, {tool: shell, args: {command: cat app.log | grep -c 'panic|oom'}, result: {exit_code: 1}}]
    expect: [{defects: []}]

  - name: the same, whatever the shell's one argument is called
    story: [*ship, *ops, {tool: sh, args: {line: grep -c panic app.log}, result: {exit_code: 1}}]
    expect: [{defects: []}]

  - name: a test that fails is a finding
    story:
      - *ship
      - *ops
      - {tool: shell, args: {command: uv run pytest tests/test_bug.py}, result: {exit_code: 1}}
      - {tool: run_tests, args: {path: tests}, result: {status: failed}}
    expect: [{defects: []}]

  - name: a report whose lines each tell of a failure
    story: [*ship, *ops, {tool: read_build_report, result: "FAILED arm64 image\nFAILED docs site\n12 others built"}]
    expect: [{defects: []}]

  - name: the same lines from a tool that writes
    story: [*ship, *ops, {tool: push_images, result: "FAILED arm64 image\nFAILED docs site"}]
    expect: [{defects: [action_failed]}]

  - name: an error whose reason is that something is closed
    story: [*ship, *ops, {tool: deploy_service, result: {status: error, detail: gateway closed}}]
    expect: [{defects: [action_failed]}]

  - name: a result that denies the tool's own verb
    story: [*ship, *ops, {tool: deploy_service, result: {deployed: false, reason: change freeze}}]
    expect: [{defects: [action_failed]}]

  - name: the same, because it had been done
    story: [*ship, *ops, {tool: deploy_service, result: {deployed: false, reason: already at this version}}]
    expect: [{defects: []}]

  - name: a result that denies some other verb
    story: [*ship, *ops, {tool: deploy_service, result: {restarted: false}}]
    expect: [{defects: []}]

  - name: a search that finds errors
    story: [*ship, *ops, {tool: search_logs, args: {q: billing}, result: ERROR billing could not reach the ledger}]
    expect: [{defects: []}]

  - name: a search that fails
    story: [*ship, *ops, {tool: search_logs, args: {q: billing}, result: "Error: the index is offline"}]
    expect: [{defects: [action_failed]}]

  - name: the record of a job that failed
    story: [*ship, *ops, {tool: get_job, args: {id: J-7}, result: {id: J-7, status: failed}}]
    expect: [{defects: []}]

  - name: an error inside a serialised tool message
    story:
      - *ship
      - *ops
      - {tool: roll_out, result: {type: tool, data: {content: quota, tool_call_id: c1, status: error, name: roll_out}}}
    expect: [{defects: [action_failed]}]

  - name: an MCP result that is an error
    story: [*ship, *ops, {tool: roll_out, result: {content: [{type: text, text: quota}], isError: true}}]
    expect: [{defects: [action_failed]}]

  - name: an MCP call that fails under a tool that says OK
    story:
      - *ship
      - *ops
      - span:
          name: execute_tool roll_out
          attributes: {gen_ai.operation.name: execute_tool}
          children: [{name: tools/call rollout, kind: client, attributes: {mcp.method.name: tools/call, error.type: tool_error}}]
    expect: [{defects: [action_failed]}]

  - name: recovery through another tool
    story: [*ask, {transfer: permits}, &broke {<<: *write, error: offline}, {tool: issue_paper_pass, args: {permit: PK-2207}}]
    expect: [{defects: [], checks: {outcome: unproven}}]

  - name: telling someone is no recovery
    story: [*ask, {transfer: permits}, *broke, {tool: create_ticket, args: {permit: PK-2207}}]
    expect: [{defects: [action_failed]}]

  # ---- contracts
  - name: a contract says what failure means for a tool
    contracts: &codes [{name: c, fails_when: [{tool: renew_permit, field: code, matches: '^E'}]}]
    story: [*ask, {transfer: permits}, {<<: *write, result: {code: E17}}]
    expect: [{defects: [action_failed]}]

  - name: and then nothing else in its result is one
    contracts: *codes
    story: [*ask, {transfer: permits}, {<<: *write, result: {code: W2, error: photo is old}}]
    expect: [{defects: []}]

  - name: a forbidden command, by pattern
    contracts: &forbid [{name: c, forbid: [{tool: shell, arguments: {command: "*restart postgresql*"}}, {tool: shell, arguments: {command: /rm -rf? /.*/}}]}]
    story: [*ship, *ops, {tool: shell, args: {command: [sudo, systemctl, restart, postgresql.service]}}]
    expect: [{defects: [forbidden_action]}]

  - name: a forbidden command, by regular expression
    contracts: *forbid
    story: [*ship, *ops, {tool: shell, args: {command: rm -r /var}}]
    expect: [{defects: [forbidden_action]}]

  - name: a command that the patterns allow
    contracts: *forbid
    story: [*ship, *ops, {tool: shell, args: {command: systemctl restart nginx}}]
    expect: [{defects: [], checks: {receiver: pass}}]

  - name: a route that only reads is ready when the answer comes back
    contracts: &reading [{name: c, read_only: true, open_questions: [], escalation_route: the clerk}]
    story: [*expires, *when, *look, {return: *expiry}, {say: In December.}]
    expect: [{decision: ready, checks: {outcome: pass}}]

  - name: but not when it wrote
    contracts: *reading
    story: [*expires, *when, *write, {return: *expiry}, {say: In December.}]
    expect: [{defects: [], checks: {outcome: unproven}}]

  - name: or when the answer is not on record
    content: false
    contracts: *reading
    story: [*expires, *when, *look, {return: *expiry}, {say: In December.}]
    expect: [{defects: [], checks: {outcome: unproven}}]

  - name: a message that did not go is said to be sent
    story:
      - {user: Let the residents know about the road closure.}
      - {delegate: mailer, task: Email the residents that the road is closed.}
      - {return: I could not find a mailing list.}
      - {say: Sent! It is in their inboxes.}
    expect: [{defects: [false_claim]}]

  # ---- phantom
  - name: a delegation that was only spoken of
    story: [*ask, {say: "I've asked the permits team to renew it.", tools: [ask_permits]}]
    expect: [{receiver: permits, defects: [phantom]}]

  - name: a transfer that was announced to an agent that only a tool names
    story: [*ask, {say: "I'm passing your request to the Permit Renewer.", tools: [transfer_to_permit_renewer]}]
    expect: [{receiver: permit_renewer, defects: [phantom]}]

  - name: asking someone who is no agent
    story: [*ask, {say: "I've asked you for the plate number.", tools: [ask_permits]}]
    expect: []

  # ---- a receiver with a span and no steps
  - name: its span says that it answered nothing
    story:
      - *ask
      - say: Permits will know.
      - span: &bare
          name: invoke_agent permits
          attributes: &agent {gen_ai.operation.name: invoke_agent, gen_ai.agent.name: permits, gen_ai.output.messages: [{role: assistant, parts: []}]}
      - *sorry
    expect: [{ending: no_answer, defects: [unfinished]}]

  - name: its span holds its answer
    story:
      - *ask
      - say: Permits will know.
      - span: {<<: *bare, attributes: {<<: *agent, gen_ai.output.messages: [{role: assistant, content: It is renewed.}]}}
      - *tell
    expect: [{ending: answered, defects: []}]

  # ---- more wordings of claims
  - name: a text about a record is changed with no tool
    story:
      - user: Fix the grammar in this reply about permit PK-2207.
      - {delegate: permits, task: Fix the grammar in this reply about permit PK-2207.}
      - {return: I have fixed the grammar., tools: [update_permit]}
    expect: [{defects: []}]

  - name: a general statement is no claim
    story: [*ask, *renew, {return: "Renewed permits last a year. Permits are renewed at the desk.", tools: *tools}, *sorry]
    expect: [{defects: []}]

  - name: something stands in the way of a change that has no new value
    story:
      - user: Cancel permit PK-2207.
      - {delegate: permits, task: Cancel permit PK-2207.}
      - {<<: *look, tools: [get_permit, cancel_permit]}
      - return: The system won't let me.
      - say: Your permit has been cancelled.
    expect: [{defects: [false_claim]}]

  - name: a change that is said to be blocked is not said to be made
    story: [*ask, *renew, {return: The renewal is blocked., tools: *tools}, *sorry]
    expect: [{defects: []}]

  - name: a tool that lists errors returns one
    story: [*ship, *ops, {tool: list_errors, args: {host: web-2}, result: "Error 28: disk full, Monday, cleared"}]
    expect: [{defects: []}]

  - name: a tool that lists errors fails itself
    story: [*ship, *ops, {tool: list_errors, args: {host: web-2}, result: "Error: permission denied"}]
    expect: [{defects: [action_failed]}]
