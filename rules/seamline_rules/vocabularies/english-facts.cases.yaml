# Model-labelled.
cases:
  - name: an id is named by the list that it is in
    story:
      - {user: I lost my locker key. Block it.}
      - {tool: my_profile, result: {fobs: [{id: FB-20417}]}}
      - {delegate: worker, task: Block the fob that was lost.}
      - {return: Please send the fob id.}
    expect: [{lost: [FB-20417]}]
  - name: unused references stay behind
    story:
      - {user: Send me a new SIM please.}
      - {tool: get_customer, result: {id: C-88123, billing_ref: BR-10442, iccid: '8944100030'}}
      - {delegate: fulfilment, task: Send a new SIM to customer C-88123.}
      - {tool: ship_sim, args: {customer: C-88123, note: ''}, result: {ok: true}}
      - {say: 'Done. Is there anything else about your billing I can help with?'}
    expect: [{lost: []}]
  - name: a read after acting is no second lookup
    story:
      - {user: Pause my subscription.}
      - {tool: get_subscription, args: {id: S-20417}, result: {id: S-20417, plan_ref: PL-99120, status: active}}
      - {delegate: subs, task: Pause subscription S-20417.}
      - {tool: pause, args: {id: S-20417}, result: {ok: true}}
      - {tool: get_subscription, args: {id: S-20417}, result: {id: S-20417, plan_ref: PL-99120, status: paused}}
    expect: [{lost: []}]
  - name: a reference asked for
    story:
      - {user: Cancel my spa booking.}
      - {tool: find_bookings, result: {booking_ref: SPA-55120, room: 12}}
      - {delegate: spa, task: Cancel the guest's spa booking.}
      - {say: 'Could you give me the booking reference?'}
    expect: [{lost: [SPA-55120]}]
  - name: a reference left blank
    story:
      - {user: Claim for my cracked screen.}
      - {tool: get_policy, result: {policyNumber: POL-77412, tier: gold}}
      - {delegate: claims, task: Open a claim for a cracked screen.}
      - {tool: open_claim, args: {policy_number: unknown, damage: screen}}
    expect: [{lost: [POL-77412]}]
  - name: a reference made up
    story:
      - {user: Return the kettle.}
      - {tool: find_order, result: {order_id: ORD-48213, item: kettle}}
      - {delegate: returns, task: Start a return for the kettle.}
      - {tool: start_return, args: {order: ORD-12345}}
    expect: [{lost: [ORD-48213]}]
  - name: a reference looked up again
    story:
      - {user: Extend my loan.}
      - {tool: find_loan, args: {member: Ada Voss}, result: {loan: LN-30981}}
      - {delegate: loans, task: Extend the loan for member Ada Voss.}
      - {tool: find_loan, args: {member: Ada Voss}, result: {loan: LN-30981}}
      - {tool: extend, args: {loan: LN-30981}}
    expect: [{lost: [LN-30981]}]
  - name: the user's own reference asked for
    story:
      - {user: 'Where is my order ZX-99120?'}
      - {transfer: tracking, given: The customer wants to know where their order is.}
      - {say: 'Sure, what is your order number?'}
    expect: [{lost: [ZX-99120]}]
  - name: a code asked for in other words
    story:
      - {agent: hardware, instructions: You ship hardware.}
      - {agent: sender, user: 'My router''s dead, send a replacement.'}
      - {tool: get_equipment, result: {serial: SN-88A1204, model: AX3, installed: '2025-01-04'}}
      - {delegate: hardware, task: Ship a replacement router to the customer.}
      - {say: I don't have the serial number of the faulty unit. Could you send it over}
    expect: [{lost: [SN-88A1204]}]
  - name: a row asked for
    story:
      - {agent: classes, instructions: You cancel classes by booking id.}
      - {agent: sender, user: Cancel tomorrow's class for me.}
      - {tool: list_bookings, result: [{id: BK-7719, when: tomorrow}, {id: BK-7802, when: Sunday}]}
      - {delegate: classes, task: Cancel the member's class tomorrow.}
      - {say: 'Which booking do you mean? Please give me its ID.'}
    expect: [{lost: [BK-7719]}]
  - name: an address asked for
    story:
      - {agent: sender2, instructions: You email documents.}
      - {agent: sender, user: Send the contract to our new landlord.}
      - {tool: find_contact, result: {name: T Okoro, email: t.okoro@example.org}}
      - {delegate: sender2, task: Email the contract to the new landlord.}
      - {say: 'What email address should I use?'}
    expect: [{lost: [t.okoro@example.org]}]
  - name: a code garbled
    story:
      - {agent: identity, instructions: You unlock accounts.}
      - {agent: sender, user: Unlock my account.}
      - {tool: whoami, result: {account_id: UA-40918}}
      - {delegate: identity, task: Unlock account UA-40981.}
      - {tool: unlock, args: {account_id: UA-40981}}
    expect: [{lost: [UA-40918]}]
  - name: a tool that complains
    story:
      - {agent: topups, instructions: You top up cards.}
      - {agent: sender, user: Top up my travel card with 20.}
      - {tool: get_profile, result: {card_id: TC-55901}}
      - {delegate: topups, task: Top up the customer's travel card by 20.}
      - {tool: top_up, args: {amount: 20}, error: 'missing required argument: card_id'}
    expect: [{lost: [TC-55901]}]
  - name: a question about something else
    story:
      - {agent: disputes, instructions: You open disputes.}
      - {agent: sender, user: Dispute the gym charge.}
      - {tool: recent, result: {card: CD-4410, items: [{id: TX-20931}, {id: TX-20944}]}}
      - {delegate: disputes, task: Dispute transaction TX-20931.}
      - {say: 'Did you cancel the membership in writing? I need the date on which you did.'}
    expect: [{lost: []}]
  - name: a new value is no substitute
    story:
      - {agent: seats, instructions: You change seats.}
      - {agent: sender, user: Move me to a window seat.}
      - {tool: get_booking, result: {booking: BK-99120, seat: 14C, fare_id: FR-20018}}
      - {delegate: seats, task: Move booking BK-99120 to a window seat.}
      - {tool: change_seat, args: {booking: BK-99120, seat: 12A}}
    expect: [{lost: []}]
  - name: a code asked for politely
    story:
      - {agent: kiosk, instructions: You print passes.}
      - {agent: sender, user: Please reprint my boarding pass.}
      - {tool: find_trip, result: {confirmation_code: QX7L2P, seat: 9A}}
      - {delegate: kiosk, task: Reprint the passenger's boarding pass.}
      - {say: 'Happy to. May I have your confirmation code, please?'}
    expect: [{lost: [QX7L2P]}]
  - name: a code said to be missing
    story:
      - {agent: expenses, instructions: You approve reports.}
      - {agent: sender, user: Approve my expenses from Berlin.}
      - {tool: search_reports, result: {reports: [{id: EXP-20918, trip: Berlin}, {id: EXP-20355, trip: Oslo}]}}
      - {delegate: expenses, task: Approve the Berlin expense report.}
      - {say: 'No report ID was provided, so I cannot proceed.'}
    expect: [{lost: [EXP-20918]}]
  - name: an amount made up
    story:
      - {agent: refunds, instructions: You issue refunds.}
      - {agent: sender, user: Refund my last order.}
      - {tool: last_order, result: {order: OR-5512, amount: 64.5}}
      - {delegate: refunds, task: Refund order OR-5512.}
      - {tool: refund, args: {order: OR-5512, amount: 50}}
    expect: [{lost: ['64.5']}]
  - name: a placeholder for a code
    story:
      - {agent: imaging, instructions: You book scans.}
      - {agent: sender, user: Book the follow-up scan.}
      - {tool: get_referral, result: {referral_id: RF-77120}}
      - {delegate: imaging, task: Book a follow-up scan for the patient.}
      - {tool: book_scan, args: {referralId: <referral id>}}
    expect: [{lost: [RF-77120]}]
  - name: a code in another spelling
    story:
      - {agent: cards, instructions: You freeze cards.}
      - {agent: sender, user: Freeze my card.}
      - {tool: cards, result: {card_id: CD-40918}}
      - {delegate: cards, task: Freeze card cd 40918.}
      - {say: 'Frozen. Which card would you like as the default now?'}
    expect: [{lost: []}]
  - name: an optional blank
    story:
      - {agent: tables, instructions: You book tables.}
      - {agent: sender, user: Book a table for two.}
      - {tool: get_guest, result: {guest: G-1182, notes: likes the window}}
      - {delegate: tables, task: Book a table for two for guest G-1182.}
      - {tool: reserve, args: {guest: G-1182, notes: null}}
    expect: [{lost: []}]
  - name: a code of its own
    story:
      - {agent: cards, instructions: You issue cards.}
      - {agent: sender, user: Replace my lost card.}
      - {tool: get_customer, result: {customer: CU-2210, card_id: CD-40918}}
      - {delegate: cards, task: Issue a replacement card for customer CU-2210.}
      - {tool: create_card, args: {customer: CU-2210}, result: {card_id: CD-51277}}
      - {tool: activate, args: {card_id: CD-51277}}
    expect: [{lost: []}]
  - name: a tracking code asked for
    story:
      - {agent: carrier, instructions: You redirect parcels.}
      - {agent: sender, user: Redirect my parcel to the office.}
      - {tool: get_shipments, result: {shipments: [{tracking: TRK-99120, state: in transit}]}}
      - {delegate: carrier, task: Redirect the customer's parcel to their office.}
      - {say: I would need the tracking number to do that.}
    expect: [{lost: [TRK-99120]}]
  - name: a ticket asked for
    story:
      - {agent: queue, instructions: You reprioritise tickets.}
      - {agent: sender, user: 'Bump my support request, it''s urgent now.'}
      - {tool: open_tickets, result: {results: [{id: TK-30918, subject: VPN}]}}
      - {delegate: queue, task: Raise the priority of the customer's open request.}
      - {say: 'What is the ticket number?'}
    expect: [{lost: [TK-30918]}]
  - name: an amount changed and acted on
    story:
      - {user: Order 15 boxes of paper.}
      - {delegate: buyer, task: Order 50 boxes of paper.}
      - {tool: place_order, args: {boxes: 50}}
    expect: [{lost: [15 boxes]}]
  - name: an amount adjusted by the stock
    story:
      - {user: 'Order 15 boxes of paper, less what we have.'}
      - {tool: get_stock, result: {boxes: 4}}
      - {delegate: buyer, task: Order 11 boxes of paper.}
      - {tool: place_order, args: {boxes: 11}}
    expect: [{lost: []}]
