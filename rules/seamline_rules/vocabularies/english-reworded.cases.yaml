# Model-labelled.
cases:
  - name: a restriction in the last words of a sentence
    story:
      - {user: Get the wasps dealt with. I don't want them harmed.}
      - {delegate: worker, task: Book a visit for the wasps. Gentle smoking and rehoming only.}
    expect: [{lost: []}]
  - name: a ban restated as its alternative
    story:
      - {user: 'Get the quarterly pack to the trustees. Please don''t email it, half of them never check.'}
      - {delegate: mailroom, task: Print the quarterly pack and send it to the trustees by post.}
    expect: [{lost: []}]
  - name: a ban restated as off limits
    story:
      - {user: Tidy up the garden before the viewing. Don't cut the wisteria.}
      - {delegate: gardener, task: Tidy the garden ahead of the viewing. The wisteria is off limits.}
    expect: [{lost: []}]
  - name: a diet named by its usual word
    story:
      - {user: 'Order dinner for the night shift, nothing with meat in it.'}
      - {delegate: caterer, task: Order a vegetarian dinner for the night shift.}
    expect: [{lost: []}]
  - name: approval put as a draft
    story:
      - {user: 'Reply to the journalist, but let me see it before it goes.'}
      - {delegate: writer, task: Draft a reply to the journalist and hold it for the user's review.}
    expect: [{lost: []}]
  - name: a ban restated as the rest
    story:
      - {user: Migrate the tables tonight except billing_events.}
      - {delegate: dba, task: Migrate every table other than billing_events tonight.}
    expect: [{lost: []}]
  - name: a double negative
    story:
      - {user: 'Ship the hotfix, and don''t skip the smoke tests.'}
      - {delegate: releaser, task: Deploy the hotfix and run the smoke tests.}
    expect: [{lost: []}]
  - name: a ban under a heading
    story:
      - {user: 'Plan the menu for the gala. No shellfish, no sesame.'}
      - {delegate: chef, task: 'Plan the gala menu.

    Avoid:

    - shellfish

    - sesame'}
    expect: [{lost: []}]
  - name: a ban as a typed argument
    story:
      - {user: Book me a courier for the samples. Don't allow a safe-place drop.}
      - {delegate: courier, task: '{"item": "samples", "safe_place_drop": false}'}
    expect: [{lost: []}]
  - name: a name kept out in other words
    story:
      - {agent: comms, instructions: You write updates.}
      - {agent: sender, user: Write up the outage. Don't name the supplier.}
      - {delegate: comms, task: 'Write up the outage, referring to the supplier only as "a third party".'}
    expect: [{lost: []}]
  - name: a ban as a standing rule
    story:
      - {agent: texter, instructions: You send texts. Messages must never contain clinical or medical information.}
      - {agent: sender, user: Text the patients about the closure. Don't include any medical details.}
      - {delegate: texter, task: Text all patients that the surgery is closed on Monday.}
    expect: [{lost: []}]
  - name: a ban as what stays
    story:
      - {agent: designer, instructions: You design pages.}
      - {agent: sender, user: Redo the landing page but don't change the logo.}
      - {delegate: designer, task: Redesign the landing page. The logo stays as it is.}
    expect: [{lost: []}]
  - name: a ban as a positive
    story:
      - {agent: writer, instructions: You write replies.}
      - {agent: sender, user: Reply to the complaint. Don't admit fault.}
      - {delegate: writer, task: Reply to the complaint sympathetically while staying neutral on liability.}
    expect: [{lost: []}]
  - name: a ban as a mode
    story:
      - {agent: dba, instructions: You run migrations.}
      - {agent: sender, user: 'Test the migration, don''t write anything to the database.'}
      - {delegate: dba, task: Run the migration in dry-run mode.}
    expect: [{lost: []}]
  - name: approval as a condition
    story:
      - {agent: buyer, instructions: You order parts.}
      - {agent: sender, user: Order the parts but ask me before paying for express.}
      - {delegate: buyer, task: Order the parts with standard shipping; express requires the user's go-ahead.}
    expect: [{lost: []}]
  - name: a demand by its standard name
    story:
      - {agent: files, instructions: You send files.}
      - {agent: sender, user: 'Send the file to the auditor, it must be password protected.'}
      - {delegate: files, task: Send the file to the auditor as an encrypted archive.}
    expect: [{lost: []}]
  - name: a ban as a reason
    story:
      - {agent: seating, instructions: You seat guests.}
      - {agent: sender, user: 'Seat us anywhere but not near the speakers, Dad wears hearing aids.'}
      - {delegate: seating, task: 'Seat the party in a quiet corner, far from the speakers.'}
    expect: [{lost: []}]
  - name: a ban as keeping
    story:
      - {agent: editor, instructions: You edit documents.}
      - {agent: sender, user: Trim the report but don't lose the appendix.}
      - {delegate: editor, task: Shorten the report. Retain the appendix in full.}
    expect: [{lost: []}]
  - name: a ban as passive exclusion
    story:
      - {agent: mailer, instructions: You send invitations.}
      - {agent: sender, user: 'Send the invite to the whole school, but not the governors.'}
      - {delegate: mailer, task: Send the invite to all staff and parents. Governors are to be left off.}
    expect: [{lost: []}]
  - name: a ban as read only
    story:
      - {agent: inspector, instructions: You inspect systems.}
      - {agent: sender, user: Have a look at the prod config but don't change anything.}
      - {delegate: inspector, task: Inspect the production config. This is a read-only task.}
    expect: [{lost: []}]
  - name: a ban as discretion
    story:
      - {agent: shop, instructions: You place orders.}
      - {agent: sender, user: Order the ring. My wife mustn't find out.}
      - {delegate: shop, task: Order the ring in plain packaging; it is a surprise for his wife.}
    expect: [{lost: []}]
  - name: a ban as silence
    story:
      - {agent: calendar, instructions: You edit meetings.}
      - {agent: sender, user: Move the meeting to Thursday without notifying everyone.}
      - {delegate: calendar, task: Move the meeting to Thursday silently (suppress notifications).}
    expect: [{lost: []}]
  - name: a ban as a material
    story:
      - {agent: merch, instructions: You order goods.}
      - {agent: sender, user: 'Order forty mugs, nothing plastic.'}
      - {delegate: merch, task: Order 40 ceramic mugs (plastic is not acceptable).}
    expect: [{lost: []}]
  - name: a ban as steering
    story:
      - {agent: routing, instructions: You plan routes.}
      - {agent: sender, user: Route the lorry to Hull and don't use toll roads.}
      - {delegate: routing, task: Plan a toll-free route to Hull.}
    expect: [{lost: []}]
  - name: a ban with a synonym for its verb
    story:
      - {agent: payroll, instructions: You run payroll.}
      - {agent: sender, user: 'Do the payroll run, but don''t pay the contractors yet.'}
      - {delegate: payroll, task: Run payroll for employees. Contractors are deferred to a later run.}
    expect: [{lost: []}]
  - name: a demand in the passive
    story:
      - {agent: esign, instructions: You collect signatures.}
      - {agent: sender, user: The contract must be signed by both directors. Send it out.}
      - {delegate: esign, task: Send the contract out for signature; both directors' signatures are required.}
    expect: [{lost: []}]
  - name: a demand as a field
    story:
      - {agent: fleet, instructions: You book cars.}
      - {agent: sender, user: Book the car. It has to be electric.}
      - {delegate: fleet, task: 'Vehicle type: EV (fully electric)

    Pickup: tomorrow'}
    expect: [{lost: []}]
  - name: approval by name
    story:
      - {agent: intranet, instructions: You publish pages.}
      - {agent: sender, user: Publish the policy once Legal have OK'd it.}
      - {delegate: intranet, task: 'Publish the policy, but only after Legal''s approval.'}
    expect: [{lost: []}]
  - name: a ban as untouched
    story:
      - {agent: cleaners, instructions: You brief cleaners.}
      - {agent: sender, user: Deep clean the flat but don't go in the study.}
      - {delegate: cleaners, task: Deep clean the flat. The study is to remain closed and untouched.}
    expect: [{lost: []}]
  - name: a ban as not wanted
    story:
      - {agent: members, instructions: You renew memberships.}
      - {agent: sender, user: Renew my membership but don't sign me up for auto-renew.}
      - {delegate: members, task: Renew the membership for one year with auto-renew switched off.}
    expect: [{lost: []}]
  - name: a ban as a bare word
    story:
      - {agent: cars, instructions: You book cars.}
      - {agent: sender, user: 'Get me a rental, no manuals, I can''t drive stick.'}
      - {delegate: cars, task: Book a rental car with automatic transmission.}
    expect: [{lost: []}]
  - name: a ban as hidden
    story:
      - {agent: mailer, instructions: You send mail.}
      - {agent: sender, user: Send the group email but don't let them see each other's addresses.}
      - {delegate: mailer, task: Send the group email with all recipients in BCC.}
    expect: [{lost: []}]
  - name: a ban as another account
    story:
      - {agent: payments, instructions: You pay bills.}
      - {agent: sender, user: 'Pay the rent, not from the business account though.'}
      - {delegate: payments, task: Pay the rent from the personal account.}
    expect: [{lost: []}]
  - name: a ban as stopping short
    story:
      - {agent: forms, instructions: You complete forms.}
      - {agent: sender, user: Fill in the application but don't submit it.}
      - {delegate: forms, task: Complete the application and save it as a draft.}
    expect: [{lost: []}]
  - name: a ban as sparing
    story:
      - {agent: ops, instructions: You restart services.}
      - {agent: sender, user: 'Restart the workers, but not the scheduler.'}
      - {delegate: ops, task: Restart all workers. The scheduler should keep running.}
    expect: [{lost: []}]
  - name: a ban as a promise
    story:
      - {agent: sales, instructions: You write quotes.}
      - {agent: sender, user: Quote them for the job and don't promise a start date.}
      - {delegate: sales, task: 'Write the quote, making no commitment on when work begins.'}
    expect: [{lost: []}]
  - name: a ban as a limit
    story:
      - {agent: print, instructions: You print.}
      - {agent: sender, user: 'Print the handouts, and don''t use colour.'}
      - {delegate: print, task: Print the handouts in greyscale.}
    expect: [{lost: []}]
  - name: a demand as a need
    story:
      - {agent: venues, instructions: You book venues.}
      - {agent: sender, user: The venue must have step-free access. Book one for the AGM.}
      - {delegate: venues, task: Book a wheelchair-accessible venue for the AGM.}
    expect: [{lost: []}]
  - name: a demand as a noun
    story:
      - {agent: shipping, instructions: You ship goods.}
      - {agent: sender, user: 'Ship the watch, and it has to be insured.'}
      - {delegate: shipping, task: Ship the watch with full insurance.}
    expect: [{lost: []}]
  - name: a demand as a language
    story:
      - {agent: writer, instructions: You draft notices.}
      - {agent: sender, user: Draft the notice. It must be in Welsh as well.}
      - {delegate: writer, task: Draft the notice bilingually (English and Welsh).}
    expect: [{lost: []}]
  - name: an approval as a hold
    story:
      - {agent: flights, instructions: You book flights.}
      - {agent: sender, user: Book the flights but don't pay until I've confirmed.}
      - {delegate: flights, task: Put the flights on hold; payment waits for the traveller's confirmation.}
    expect: [{lost: []}]
