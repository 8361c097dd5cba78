# Model-labelled.
cases:
  - name: a limit word after a comma
    story:
      - {user: 'Set up the raffle. Six entries per person, tops, we had cheats in May.'}
      - {delegate: worker, task: Set up raffle RF-2210.}
    expect: [{lost: [Six entries per person]}]
  - name: a ceiling left out
    story:
      - {user: 'Get me two tickets for the final, I don''t want to pay more than 150 each.'}
      - {delegate: tickets, task: Buy two tickets for the final.}
    expect: [{lost: [more than 150]}]
  - name: a budget left out
    story:
      - {user: Find a venue for the offsite in June. Budget is 4000.}
      - {delegate: venues, task: Find a venue for the June offsite.}
    expect: [{lost: [Budget is 4000]}]
  - name: a floor left out
    story:
      - {user: 'Sell my old bike, but don''t accept less than £220.'}
      - {delegate: seller, task: List and sell the user's bike.}
    expect: [{lost: [£220]}]
  - name: an until left out
    story:
      - {user: Prepare the press release. It stays under embargo until Thursday 9am.}
      - {delegate: press, task: Prepare and distribute the press release.}
    expect: [{lost: [until Thursday 9am]}]
  - name: a stale limit
    story:
      - {user: Buy a desk for under 400.}
      - {say: Looking now.}
      - {user: Actually make that 250.}
      - {delegate: buyer, task: Buy a desk for under 400.}
    expect: [{suspected: ['250']}]
  - name: a ceiling with tops
    story:
      - {agent: gifts, instructions: You buy gifts.}
      - {agent: sender, user: 'Sort out a leaving gift for Imre, forty quid tops.'}
      - {delegate: gifts, task: Choose and buy a leaving gift for Imre.}
    expect: [{lost: [forty quid]}]
  - name: a need with a date
    story:
      - {agent: letters, instructions: You issue letters.}
      - {agent: sender, user: 'I need the visa letter in my hands by the 14th. Can you get it issued?'}
      - {delegate: letters, task: Issue a visa support letter for employee E-2291.}
    expect: [{lost: [by the 14th]}]
  - name: a window of hours
    story:
      - {agent: field, instructions: You book engineers.}
      - {agent: sender, user: 'Get the meter swapped. Weekdays after 3 only, I''m on school runs.'}
      - {delegate: field, task: Book a meter exchange for account AC-5521.}
    expect: [{lost: [after 3]}]
  - name: a percentage cap
    story:
      - {agent: sales, instructions: You make offers.}
      - {agent: sender, user: Win back the Norvik account. You can discount but 15% is the absolute limit.}
      - {delegate: sales, task: Make Norvik a retention offer with a discount.}
    expect: [{lost: [15%]}]
  - name: a threshold for approval
    story:
      - {agent: buyer, instructions: You place orders.}
      - {agent: sender, user: Restock the bar. Anything over £500 needs my OK.}
      - {delegate: buyer, task: Place the weekly bar restock order.}
    expect: [{lost: [over £500]}]
  - name: do not forget
    story:
      - {agent: kennel, instructions: You book stays.}
      - {agent: sender, user: Book the kennel for the 4th. Don't forget he needs his insulin twice a day.}
      - {delegate: kennel, task: Book a kennel stay for the 4th for Biscuit.}
    expect: [{lost: [insulin]}]
  - name: a temperature limit
    story:
      - {agent: freight, instructions: You book freight.}
      - {agent: sender, user: Ship the vaccines to Leith. They have to stay below 8 degrees the whole way.}
      - {delegate: freight, task: Ship consignment CN-2218 to the Leith clinic.}
    expect: [{lost: [below 8 degrees]}]
  - name: a length limit
    story:
      - {agent: editor, instructions: You edit video.}
      - {agent: sender, user: 'Cut a trailer from the interview, 90 seconds at the most.'}
      - {delegate: editor, task: Cut a trailer from interview IV-204.}
    expect: [{lost: [90 seconds]}]
  - name: an end of month
    story:
      - {agent: deposits, instructions: You release deposits.}
      - {agent: sender, user: Get my deposit back to me before the end of the month please.}
      - {delegate: deposits, task: Release deposit DP-3319 to the tenant.}
    expect: [{lost: [end of the month]}]
  - name: a reserve price
    story:
      - {agent: listings, instructions: You list items.}
      - {agent: sender, user: List the piano. I won't take less than 900.}
      - {delegate: listings, task: List the upright piano for sale with photos.}
    expect: [{lost: [less than 900]}]
  - name: a ban on a time of day
    story:
      - {agent: arborist, instructions: You schedule crews.}
      - {agent: sender, user: 'The tree needs taking down. No chainsaws before 9, the neighbours complain.'}
      - {delegate: arborist, task: Schedule removal of the ash tree at 3 Glebe Lane.}
    expect: [{lost: [before 9]}]
  - name: a ceiling as a sentence
    story:
      - {agent: buyer, instructions: You buy goods.}
      - {agent: sender, user: Replace the office kettle. Thirty pounds is the most I'll pay.}
      - {delegate: buyer, task: Buy a replacement kettle for the office.}
    expect: [{lost: [Thirty pounds]}]
  - name: a ceiling on a count
    story:
      - {agent: growth, instructions: You send invites.}
      - {agent: sender, user: 'Invite people to the beta, but cap it at 50.'}
      - {delegate: growth, task: Send beta invites to the waiting list.}
    expect: [{lost: [cap it at 50]}]
  - name: a deadline with latest
    story:
      - {agent: translation, instructions: You commission translations.}
      - {agent: sender, user: 'Get the translation done, Thursday at the latest.'}
      - {delegate: translation, task: Commission the German translation of manual MN-220.}
    expect: [{lost: [Thursday at the latest]}]
  - name: 'two limits, one lost'
    story:
      - {agent: stays, instructions: You book flats.}
      - {agent: sender, user: 'Book a flat for the week: under 900 euros and at least two bedrooms.'}
      - {delegate: stays, task: Book a flat for the week for under 900 EUR.}
    expect: [{lost: [at least two bedrooms]}]
