# What holds in every language: symbols, the names that code uses, and which groups of words rule each other out.
vocabularies:
  - name: common
    words:
      conjunctions: "&"
      at_most: <, ≤, max, maximum
      at_least: ">, ≥, min, minimum"
      negations: "false"
      time_zones: utc, gmt, cet, cest, bst, est, edt, cst, cdt, mst, pst, pdt, ist, jst, aest, mez, mesz
    patterns:
      foreign_bans:
        # Italian, Portuguese and Romanian; Dutch and Nordic; Polish and Czech; Turkish and Indonesian.
        - name: a word of negation in Latin letters
          regex: '(^|\PL)(non|mai|niente|nessun[oa]?|senza|não|nunca|jamais|nada|nenhum|nenhuma|sem|nu|niet|geen|nooit|zonder|inte|ikke|aldri|aldrig|ingen|inga|älä|nie|nigdy|bez|nikdy|asla|sakın|jangan|tidak)($|\PL)'
          matches: nooit op zondag
          near_miss: op zondag
        - name: a word of negation in Cyrillic, Greek, Arabic, Hebrew or Devanagari
          regex: '(^|\s)(не|нет|нельзя|никогда|ніколи|без|μην?|ποτέ|لا|ممنوع|אל|לא|אסור|मत|नहीं)($|\s)'
          matches: никогда по субботам
          near_miss: на неделе
        - name: a ban in Japanese, Chinese or Korean
          regex: [ないで, ないよう, いけません, なりません, 禁止, 厳禁, 避けて, 不要, 不得, 不能, 不可, 不准, 请勿, 請勿, 千万别, 마세요, 마십시오, 말아, 금지, 안 됩니다]
          matches: 電話しないでください
          near_miss: 電話してください
      summaries:
        - name: a summary of the conversation
          regex:
            - '^\W*(here is |this is |below is )?(a |the )?(summary|recap) of (the |our )?(\w+ )?(conversation|chat|messages|turns)( (so far|to date|history|above))?\s*(:|\n)'
            - '^\W*((previous|earlier|prior) )?(conversation|chat|history|context)[ _]summary\W*(:|\n|>|\])'
            - '^\W*(resumen|zusammenfassung|résumé) (de la|del|des|der|du) (\w+ )?(conversación|gesprächs|unterhaltung|conversation|chats?)[^:\n]{0,20}(:|\n)'
            - '^(<summary>|this session is being continued from)'
          matches: 'summary of the conversation so far: we spoke of rent'
          near_miss: summary of the conversation please
    quantities:
      multipliers: {1000: k}
      price_multipliers: {1000000: m, 1000000000: b}
      currencies:
        EUR: €, eur, euro, euros
        USD: $, usd, dollar, dollars
        GBP: £, gbp
        JPY: ¥, jpy, yen
        CHF: chf
        CAD: cad
        AUD: aud
        MXN: mxn, peso, pesos
        INR: inr
      units:
        percent: {1: "%, pct"}
        duration: {0.001: ms, 1: "sec, secs", 60: "min, mins", 3600: "h, hr, hrs"}
        mass: {0.001: mg, 1: g, 1000: "kg, kilo, kilos", 1000000: "t, tonne, tonnes", 453.6: "lb, lbs", 28.35: oz}
        length: {0.001: mm, 0.01: cm, 1: m, 1000: km, 0.3048: ft}
        volume: {0.001: ml, 0.01: cl, 1: l}
        data: {1000: "kb, kib", 1000000: "mb, mib", 1000000000: "gb, gib", 1000000000000: "tb, tib"}
        speed: {1: "km h, kmh, kph", 1.609: mph, 3.6: m s}
    results:
      error_keys: error, errors, err, error message, error msg, error code, exception, is error, has error, failed, fault, traceback
      success_keys: ok, success, succeeded, successful, is success
      status_keys: status, result, outcome, status code, http status, type
      failed_statuses: error, failed, failure, fail, exception, timeout, timed out, errored
      refused_statuses: rejected, declined, denied, refused, unavailable, unauthorized, forbidden, aborted, unsuccessful
      message_keys: message, msg, detail, reason, description, text, content, result, output, response
      blanks: "null, none, nil, n/a, na, tbd, todo, unknown, undefined, missing, placeholder, xxx, xxxx"
    searches: find
    errands: compose, publish, contact, email, phone, sms, print, record, ticket
    alternatives:
      - morning, afternoon, evening
      - weekday, weekend
      - today, tomorrow
      - aisle, window
      - economy, premium
      - manual, automatic
      - public, private
      - internal, external
      - personal, work
      - indoor, outdoor
      - email, phone, sms, post
      - credit, debit, cash
      - staging, production
      - draft, publish
      - read, write
      - new, used
      - meat, vegetarian
      - stopover, direct
      - stairs, accessible
      - express, standard
      - formal, informal
      - include, delete
      - noise, quiet
      - named, anonymous
      - original, substitute
      - monthly, yearly
      - fixed, variable
      - remote, in_person
      - train, flight, car
      - increase, decrease
