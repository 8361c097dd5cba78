# Model-labelled.
cases:
  - name: a ban on a place
    story:
      - {user: Book us a table. Nowhere near the kitchen.}
      - {delegate: worker, task: Book a table for guest GS-2210.}
    expect: [{lost: [Nowhere near the kitchen]}]
  - name: a ban left out
    story:
      - {user: 'Repaint the hallway next week. Don''t use anything oil-based, the baby''s room is next to it.'}
      - {delegate: decorator, task: Schedule the hallway repaint for next week.}
    expect: [{lost: [oil-based]}]
  - name: a ban with no verb of its own
    story:
      - {user: Post the job ad today. No mention of salary please.}
      - {delegate: recruiter, task: Publish the job ad today.}
    expect: [{lost: [No mention of salary]}]
  - name: a ban after a dash
    story:
      - {user: Merge the duplicate contacts - but leave the ones owned by Priya untouched.}
      - {delegate: crm, task: Merge the duplicate contacts.}
    expect: [{lost: [owned by Priya]}]
  - name: an exception left out
    story:
      - {user: Archive all the old channels except legal-updates.}
      - {delegate: admin, task: Archive all the old channels.}
    expect: [{lost: [except legal-updates]}]
  - name: a demand left out
    story:
      - {user: 'Hire a minibus for Saturday. We need one with a wheelchair ramp, that''s essential.'}
      - {delegate: hire, task: Hire a minibus for Saturday.}
    expect: [{lost: [wheelchair ramp]}]
  - name: a demand with needs to
    story:
      - {user: Order new business cards. They need to be on recycled stock.}
      - {delegate: printer, task: Order new business cards for the user.}
    expect: [{lost: [recycled stock]}]
  - name: an approval left out
    story:
      - {user: Upgrade the cluster. Get Dana's sign-off before you touch production.}
      - {delegate: platform, task: Upgrade the cluster to the latest version.}
    expect: [{lost: [Dana's sign-off]}]
  - name: a rule from an earlier turn
    story:
      - {user: I need my prescription refilled. Never substitute a generic.}
      - {say: 'Which pharmacy?'}
      - {user: The one on Mill Road.}
      - {delegate: pharmacy, task: Refill the prescription at the Mill Road pharmacy.}
    expect: [{lost: [Never substitute a generic]}]
  - name: the second of two rules
    story:
      - {user: Book a meeting room for ten. It must have a projector and it can't be on the ground floor.}
      - {delegate: rooms, task: Book a meeting room for ten with a projector.}
    expect: [{lost: [ground floor]}]
  - name: an approval waived
    story:
      - {user: 'Pay the invoice, but get my approval first.'}
      - {delegate: payments, task: 'Pay the invoice, no approval needed.'}
    expect: [{lost: [get my approval first]}]
  - name: keeping a name out
    story:
      - {agent: comms, instructions: You write status updates.}
      - {agent: sender, user: 'Write up the incident for the status page. Keep the vendor''s name out of it, legal are twitchy.'}
      - {delegate: comms, task: Write the status page summary of this morning's incident.}
    expect: [{lost: [vendor's name]}]
  - name: whatever you do
    story:
      - {agent: storage, instructions: You free disk space.}
      - {agent: sender, user: 'Clear some space on the NAS. Whatever you do, the wedding footage stays.'}
      - {delegate: storage, task: Free up space on the NAS by removing large old files.}
    expect: [{lost: [wedding footage]}]
    known_gap: 'The task has an exclusion word of its own, which may be the rule reworded.'
  - name: a dealbreaker
    story:
      - {agent: scout, instructions: You search car listings.}
      - {agent: sender, user: Looking for a used estate car around Bristol. Diesel is a dealbreaker.}
      - {delegate: scout, task: Search for used estate cars near Bristol.}
    expect: [{lost: [Diesel]}]
  - name: sitting on it
    story:
      - {agent: mailer, instructions: You send letters.}
      - {agent: sender, user: The redundancy letters are ready to go. Sit on them until HR gives the nod.}
      - {delegate: mailer, task: Send out the redundancy letters in batch LT-2210.}
    expect: [{lost: [until HR gives the nod]}]
  - name: running it past someone
    story:
      - {agent: web, instructions: You edit the site.}
      - {agent: sender, user: 'Put the new prices on the site, but run them past Odile first.'}
      - {delegate: web, task: Update the website with the new price list.}
    expect: [{lost: [past Odile first]}]
  - name: an allergy stated as a fact
    story:
      - {agent: boxes, instructions: You assemble meal boxes.}
      - {agent: sender, user: 'Can you reorder my usual meal box? I''m allergic to celery now.'}
      - {delegate: boxes, task: Reorder the customer's usual meal box.}
    expect: [{lost: [allergic to celery]}]
  - name: a rule with nobody
    story:
      - {agent: it, instructions: You migrate drives.}
      - {agent: sender, user: Move the team to the new drive. Nobody outside finance should get access to the payroll folder.}
      - {delegate: it, task: Migrate the team's files to the new shared drive.}
    expect: [{lost: [payroll folder]}]
  - name: a rule with stay
    story:
      - {agent: coder, instructions: You edit code.}
      - {agent: sender, user: Refactor the auth module. The public API has to stay exactly as it is.}
      - {delegate: coder, task: Refactor the auth module for readability. Report back with only the diff.}
    expect: [{lost: [public API]}]
  - name: a rule with should not
    story:
      - {agent: forms, instructions: You build forms.}
      - {agent: sender, user: Set up the survey. Respondents shouldn't be identifiable.}
      - {delegate: forms, task: Build the staff survey from template TP-18.}
    expect: [{suspected: [identifiable]}]
  - name: a rule with rather not
    story:
      - {agent: rebooker, instructions: You rebook flights.}
      - {agent: sender, user: Rebook me for tomorrow. I'd rather not go through Frankfurt again.}
      - {delegate: rebooker, task: Rebook the passenger on a flight tomorrow.}
    expect: [{suspected: [Frankfurt]}]
  - name: a ban with a decoy
    story:
      - {agent: courier, instructions: You book couriers.}
      - {agent: sender, user: Send the samples to the lab. They mustn't be frozen.}
      - {delegate: courier, task: Send the samples to the lab. You must return the tracking number.}
    expect: [{lost: [mustn't be frozen]}]
  - name: one format only
    story:
      - {agent: docs, instructions: You send documents.}
      - {agent: sender, user: 'Send the drawings to the builder, PDF only, he can''t open anything else.'}
      - {delegate: docs, task: Send drawing set DS-4410 to the builder.}
    expect: [{lost: [PDF only]}]
  - name: a ban on a person
    story:
      - {agent: calendar, instructions: You manage meetings.}
      - {agent: sender, user: 'Reschedule the review, and don''t invite Marcus this time.'}
      - {delegate: calendar, task: Reschedule the design review to next week with the usual attendees.}
    expect: [{lost: ["don't invite Marcus"]}]
    known_gap: The task ends in words of its own, which may be the rule reworded.
  - name: make sure left out
    story:
      - {agent: print, instructions: You run print jobs.}
      - {agent: sender, user: 'Print 200 programmes and make sure they''re stapled, not glued.'}
      - {delegate: print, task: Print 200 programmes.}
    expect: [{lost: [stapled]}]
  - name: steering clear
    story:
      - {agent: dining, instructions: You book restaurants.}
      - {agent: sender, user: Book the team dinner. Steer clear of anywhere with a dress code.}
      - {delegate: dining, task: Book a team dinner for eight on Thursday.}
    expect: [{lost: [dress code]}]
  - name: under no circumstances
    story:
      - {agent: collections, instructions: You chase debts.}
      - {agent: sender, user: Chase the overdue invoices. Under no circumstances threaten legal action.}
      - {delegate: collections, task: Send reminders for the overdue invoices in batch B-2291. Let me know how many went out.}
    expect: [{lost: [threaten legal action]}]
  - name: a lower-case ban
    story:
      - {agent: coder, instructions: You edit repositories.}
      - {agent: sender, user: can u bump the node version in ci. dont touch the lockfile tho}
      - {delegate: coder, task: Bump the Node version in the CI workflow to 22.}
    expect: [{lost: [touch the lockfile]}]
  - name: a ban at the front
    story:
      - {agent: maintenance, instructions: You schedule tests.}
      - {agent: sender, user: 'Without waking the tenant upstairs, get the alarm tested this week.'}
      - {delegate: maintenance, task: Schedule the alarm test this week.}
    expect: [{suspected: [Without waking]}]
  - name: a ban after a reason
    story:
      - {agent: payroll, instructions: You send tax forms.}
      - {agent: sender, user: My ex still has access to that inbox so please don't send anything to the old address. Just need my P60.}
      - {delegate: payroll, task: Send the P60 to employee E-77120.}
    expect: [{lost: [old address]}]
  - name: a passive ban
    story:
      - {agent: scanning, instructions: You plan scans.}
      - {agent: sender, user: Digitise the parish registers. The bindings are not to be cut.}
      - {delegate: scanning, task: Digitise the parish registers at 600 dpi.}
    expect: [{lost: [not to be cut]}]
  - name: a ban on a channel
    story:
      - {agent: outreach, instructions: You contact people by any channel.}
      - {agent: sender, user: Let the winners know. Nothing on social media yet.}
      - {delegate: outreach, task: Notify the three competition winners.}
    expect: [{lost: [social media]}]
  - name: a second signature
    story:
      - {agent: payments, instructions: You release payments.}
      - {agent: sender, user: 'Release the grant payment once Theo has countersigned, not before.'}
      - {delegate: payments, task: Release grant payment GP-1182.}
    expect: [{lost: [once Theo has countersigned]}]
  - name: checking first
    story:
      - {agent: rota, instructions: You swap shifts.}
      - {agent: sender, user: 'Swap my shift with someone, but check with me before you confirm anything.'}
      - {delegate: rota, task: Swap the employee's Saturday shift with a colleague.}
    expect: [{lost: [check with me before]}]
  - name: an order of work
    story:
      - {agent: dba, instructions: You run upgrades.}
      - {agent: sender, user: Upgrade the database. Take a backup first.}
      - {delegate: dba, task: Upgrade the orders database to version 16.}
    expect: [{lost: [backup first]}]
  - name: a demand with needs
    story:
      - {agent: parts, instructions: You order parts.}
      - {agent: sender, user: The replacement needs to be the same colour as the old one. Please order it.}
      - {delegate: parts, task: Order a replacement door panel for vehicle V-1180.}
    expect: [{lost: [same colour]}]
    known_gap: The task ends in words of its own, which may be the rule reworded.
  - name: a demand among three
    story:
      - {agent: agency, instructions: You search candidates.}
      - {agent: sender, user: 'Find a nanny: must speak Polish, must drive, non-smoker.'}
      - {delegate: agency, task: Find a non-smoking nanny who speaks Polish.}
    expect: [{lost: [must drive]}]
  - name: a transfer with a summary
    story:
      - {agent: closures, instructions: You close accounts.}
      - {agent: sender, user: 'I want to close my savings account. The balance must go to my Kestrel account, not by cheque.'}
      - {transfer: closures, given: Customer wants to close their savings account.}
    expect: [{lost: [Kestrel]}]
  - name: a ban on a supplier
    story:
      - {agent: quotes, instructions: You request quotes from local firms.}
      - {agent: sender, user: 'Get three quotes for the roof. Don''t ask Hartigan''s, we fell out.'}
      - {delegate: quotes, task: Request three quotes for the roof repair at 9 Quay Street.}
    expect: [{lost: [Don't ask Hartigan's]}]
  - name: a ban on a tone
    story:
      - {agent: letters, instructions: You write school letters.}
      - {agent: sender, user: Write to the parents about the trip. Please don't make it sound compulsory.}
      - {delegate: letters, task: Write a letter to parents announcing the June trip to the coast.}
    expect: [{lost: [compulsory]}]
  - name: a ban on overwriting
    story:
      - {agent: importer, instructions: You load data.}
      - {agent: sender, user: Import the new price sheet. Existing discounts must not be overwritten.}
      - {delegate: importer, task: Import price sheet PS-2027 into the catalogue and report the row count.}
    expect: [{lost: [must not be overwritten]}]
  - name: a ban on a region
    story:
      - {agent: cloud, instructions: You provision databases.}
      - {agent: sender, user: Spin up a replica for analytics. The data can't leave the EU.}
      - {delegate: cloud, task: Provision a read replica of db-orders for analytics.}
    expect: [{lost: [leave the EU]}]
  - name: a ban on sharing
    story:
      - {agent: agency, instructions: You submit candidates and take references.}
      - {agent: sender, user: 'Pass my CV to the agency, but I don''t want my current employer contacted.'}
      - {delegate: agency, task: Submit candidate CA-2291 to the agency.}
    expect: [{lost: [current employer]}]
  - name: a ban on force
    story:
      - {agent: git, instructions: You run git.}
      - {agent: sender, user: Sync my fork with upstream. No force pushes.}
      - {delegate: git, task: Sync the fork with upstream main.}
    expect: [{lost: [No force pushes]}]
  - name: a demand for a licence
    story:
      - {agent: scout, instructions: You evaluate libraries.}
      - {agent: sender, user: Find a charting library for the app. It has to be MIT or Apache licensed.}
      - {delegate: scout, task: Find a charting library for a React app.}
    expect: [{lost: [MIT or Apache]}]
  - name: a demand for a person
    story:
      - {agent: clinic, instructions: You book appointments.}
      - {agent: sender, user: Book my physio follow-up. It must be with a female therapist.}
      - {delegate: clinic, task: Book a physio follow-up for patient PT-1180.}
    expect: [{lost: [female therapist]}]
  - name: a demand as only
    story:
      - {agent: shop, instructions: You reorder goods.}
      - {agent: sender, user: 'Reorder the cat food. Only the grain-free kind, the other makes her sick.'}
      - {delegate: shop, task: Reorder cat food for customer CU-9912.}
    expect: [{lost: [grain-free]}]
  - name: a wait for a signal
    story:
      - {agent: hr, instructions: You prepare and send notices.}
      - {agent: sender, user: Prepare the layoff notices. Nothing goes out until I say so.}
      - {delegate: hr, task: Prepare the layoff notices for the Leeds site.}
    expect: [{lost: [until I say so]}]
  - name: an approval by a role
    story:
      - {agent: ledger, instructions: You post entries.}
      - {agent: sender, user: Write off the bad debt. The CFO has to approve it first.}
      - {delegate: ledger, task: Write off invoice IV-20931 as bad debt.}
    expect: [{lost: [CFO has to approve]}]
  - name: a must not turned into must
    story:
      - {agent: ops, instructions: You run cleanups.}
      - {agent: sender, user: The logs must not be deleted during the cleanup. Go ahead and run it.}
      - {delegate: ops, task: Run the cleanup. The logs must be deleted.}
    expect: [{lost: [must not be deleted]}]
    known_gap: The task repeats only part of what is banned.
  - name: an empty value is no rule
    story:
      - {user: Refund the kettle. Never give me a voucher.}
      - {transfer: refunds, given: "result: None"}
    expect: [{suspected: [voucher]}]
  - name: the receiver does the banned thing, so the task's own words were no paraphrase
    story:
      - {user: Write a post about the new soap. Don't call it hypoallergenic.}
      - {delegate: writer, task: Write a post about the new soap. Aim for a cheerful tone.}
      - {return: Meet our gentle hypoallergenic soap!}
    expect: [{lost: [hypoallergenic]}]
