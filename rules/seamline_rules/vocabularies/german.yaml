vocabularies:
  - name: german
    language: de
    stemmer: german
    compounds: true
    spellings: {e-mail: email, e-mails: emails, "'s": es}
    negating_affixes: un-, nicht-, -frei, -freie, -freien, -freier, -freies, -freiem, -los, -lose, -losen, -loses
    words:
      function: >-
        ist, sind, bin, war, waren, sein, wird, werden, wurde, hat, haben, habe, hatte, muss, müssen, musst, darf, dürfen, darfst,
        soll, sollen, sollte, kann, können, kannst, könnten, in, im, an, am, auf, aus, bei, beim, mit, von, vom, zu, zum, zur, für,
        um, über, durch, per, als, wie, was, wo, wann, wer, welche, welcher, welches, ob, dass, oder, mir, mich, dir, dich, uns,
        sich, ihn, ihm, ihnen, dabei, dafür, davon, dazu, da, hier, noch, schon, sehr, mehr, alle, alles, mal, jetzt, wieder, seit, nach
      determiners: >-
        der, die, das, den, dem, des, ein, eine, einen, einem, einer, eines, mein, meine, meinen, meinem, meiner, dein, deine,
        ihre, ihren, ihrem, ihrer, seine, seinen, unser, unsere, unseren, unserem, unserer, dieser, diese, dieses, diesen, jede, jeder, jeden
      subjects: ich, du, er, sie, es, wir, ihr, man
      speakers: ich, wir, sie, du, ihnen, dir
      selectors: welche, welcher, welches, welchen
      fillers: bitte, hallo, danke, auch, ach, also, doch, ja, einfach, wirklich, ganz, gerne, gern, guten
      vague: >-
        machen, mach, nehmen, nimm, verwenden, verwende, nutzen, benutzen, lassen, lass, geben, gib, gehen, geht, kommen, möchte,
        möchten, will, brauche, brauchen, etwas, jemand, kunde, kundin, kunden, fall, umständen, unbedingt, immer, wichtig, zwingend,
        enthalten, erfolgen, anfassen, achte, achten, darauf, stellen, sicher
      conjunctions: und, sowie
      breaks: aber, sondern, jedoch, allerdings, dann, sonst, deshalb, daher
      reasons: weil, denn, da
      joiners: dass, ob
      conditions: wenn, falls, sofern, bevor, vorher, zuerst, erst, solange, sobald, nachdem, vorab
      negations: nicht, nie, niemals, kein, keine, keinen, keinem, keiner, keinerlei, nichts, niemand, niemandem, niemanden, keinesfalls, weder, nein
      exclusions: >-
        ohne, außer, ausgenommen, vermeiden, vermeide, ausschließen, ausgeschlossen, auszuschließen, weglassen, verboten,
        untersagt, tabu, statt, anstatt, verzichten, verzichte, frei, außerhalb, allergisch, allergie, überspringen, ignorieren,
        unzulässig, unerwünscht, entfernen, vertraulich
      preserving: bleiben, bleibt, behalten, beibehalten, unverändert, unangetastet, erhalten, gleich, belassen
      restrictions: nur, ausschließlich, lediglich
      waivers: nicht nötig, nicht erforderlich, nicht notwendig, egal, in ordnung, ist ok, ist okay, optional, ist erlaubt, ruhig, geht auch, muss nicht
      approvals: freigabe, freigeben, freigegeben, genehmigung, genehmigen, genehmigt, zustimmung, erlaubnis, rücksprache, bestätigung, bestätigen, fragen, frag, nachfragen, einverständnis
      at_most: höchstens, maximal, bis zu, bis, unter, weniger als, innerhalb, spätestens, budget, obergrenze, limit, frist, binnen
      at_least: mindestens, wenigstens, mehr als, über, länger als, teurer als, frühestens, überschreiten, übersteigen
      before: vor, früher als
      after: nach, ab, später als
      revisions: doch, eigentlich, vergiss, vergessen sie, korrektur, stattdessen, anders überlegt, planänderung, moment, lieber
      assents: ja, okay, ok, einverstanden, passt, gut
      shifts: außerdem, übrigens, noch etwas, noch was, nebenbei, zusätzlich, andere frage, unabhängig davon
      replies: antworte, antwort, antworten, erkläre, erklärung, erklärungen, zurückmelden, kurz
      recipients: agent, agenten, team, abteilung, fachabteilung, kollege, kollegen, kollegin, spezialist, spezialisten, mitarbeiter, mitarbeiterin, experten, mensch, menschen, support, kundenservice, berater, techniker, vorgesetzten
      universals: alle, allen
      for_now: vorerst, erstmal, vorläufig
      towards: an, mit, zu, zum, zur
    pattern_parts:
      command:
        - '\w{3,}en sie'
        - '\w*(schick|send|ruf|losch|ander|buch|nimm|gib|lass|fass|verwend|nutz|stell|leg|mach|zahl|teil|schreib|bestell|kauf|erwahn)e?'
      please: [
        bitte, kannst du, konnen sie, konnten sie, konntest du,
        'ich (brauche|mochte|benotige|will|hatte gerne?|suche)', 'wir (brauchen|mochten|benotigen|suchen)']
      the_case: 'anliegen|anfrage|fall|frage|vorgang|ticket|gesprach'
    patterns:
      bans:
        - name: modal ban
          regex:
            - '\b(darf|durfen|darfst|soll|sollen|sollte|sollten) (\S+ ){0,8}(nicht|nie|niemals|kein\w*|nichts|niemand\w*)\b'
            - '^(nichts|niemand|kein\w*) (\S+ ){0,3}(darf|durfen|soll)\b'
          matches: es darf nicht tropfen
          near_miss: es darf tropfen
        - name: called forbidden
          regex: '\b(auf (gar )?keinen fall|keinesfalls|unter keinen umstanden|in keinem fall|verboten|untersagt|tabu|nicht in frage|nicht infrage)\b'
          matches: auf keinen fall anrufen
          near_miss: auf jeden fall anrufen
        - name: not wanted
          regex:
            - '\b(mochte|mochten|will|wollen|wunsche) (\S+ ){0,4}(nicht|kein\w*|nie)\b'
            - '^(vermeide|vermeiden|verzichte|verzichten)\b'
          matches: ich mochte keine anrufe
          near_miss: ich mochte anrufe
        - name: negated imperative
          regex: '^{command} (\S+ ){0,7}(nicht|nie|niemals|kein\w*|nichts|niemand\w*)\b'
          matches: rufen sie nicht an
          near_miss: rufen sie an
      demands:
        - name: must
          regex:
            - '\b(muss|mussen|musst|unbedingt|zwingend|auf jeden fall|pflicht)\b'
            - '\b(darf|durfen|soll|sollen) (\S+ ){0,4}(nur|hochstens|maximal|erst)\b'
          matches: es muss passen
          near_miss: es kann passen
        - name: make sure
          regex: '\b(achte|achten sie) (bitte )?(darauf|auf)\b|\b(stell|stelle|stellen sie) sicher\b|\bwichtig ist\b'
          matches: stellen sie sicher
          near_miss: stellen sie es ab
        - name: ask first
          regex:
            - '\b(frag|frage|fragen sie) (\S+ ){0,2}(vorher|zuerst|erst)\b'
            - '\b(vorher|erst|zuerst) (\S+ ){0,4}(fragen|rucksprache|freigabe|nachfragen|genehmigung)\b'
          matches: frag mich vorher
          near_miss: frag mich alles
      soft_bans:
        - name: opening no or without
          regex: '^(kein\w*|nicht|nichts|nie|niemals)\b|\b(ohne|ausser|ausgenommen)\b'
          matches: keine nusse
          near_miss: eine nuss
        - name: negated infinitive
          regex: '^(den|die|das|dabei|mich|\w+) (\S+ ){0,3}(nicht|nie|niemals|kein\w*|nichts) (\S+ ){0,4}\w+(en|ern|eln)$'
          matches: die hecke nicht schneiden
          near_miss: die hecke schneiden
      soft_demands:
        - name: only
          regex: '\b(nur|ausschliesslich)\b'
          matches: nur vormittags
          near_miss: nun vormittags
        - name: should be
          regex: '\b(soll|sollen|sollte) (\S+ ){1,6}(sein|bleiben)$'
          matches: es soll blau sein
          near_miss: es kann blau sein
      chatter:
        - name: no rush
          regex:
            - '^(kein\w*) (eile|stress|problem|ahnung|sorge|thema|wunder|antwort|reaktion)\b'
            - '^nicht (schlimm|dringend|so|sicher|eilig|wahr)\b'
            - '^(nicht|nichts|nie)$'
            - '^nichts (dringendes|besonderes|geht|funktioniert)'
          matches: keine eile
          near_miss: keine nusse
        - name: must say
          regex:
            - '\b(muss|mussen) (\S+ ){0,4}(sagen|zugeben|gestehen|wohl|ein fehler|ein irrtum|ein versehen|los$)'
            - '\bmuss (\S+ ){0,6}(ge\w+|ver\w+) (haben|sein)$'
            - '^ich muss\b'
            - '\b(muss|mussen) (\S+ ){0,3}nicht\b'
            - '\bnicht unbedingt\b'
          matches: ich muss sagen
          near_miss: es muss passen
        - name: merely
          regex:
            - '\b(mochte|will) (\S+ ){0,2}nicht (storen|nerven|drangeln|unhoflich)'
            - '\bnicht nur\b'
            - '\bnur (mal|kurz|eine (kurze |kleine )?frage|so|aus neugier|zur info|noch)\b'
            - '\b(wollte|habe|bin|ist|war) (\S+ )?nur\b'
            - '\bohne (erfolg|eile|grund)\b'
          matches: nur eine frage
          near_miss: nur eine nacht
      narrative:
        - name: past or present state
          regex: '\b(habe|hab|hat|haben|hatte|war|waren|wurde|wurden|bin|seit|gestern|kam|ging|konnte|funktioniert|weiss|finde|komme|kann|verstehe|bekomme)\b'
          matches: es war spat
          near_miss: buche das zimmer
      requests:
        - name: please or i need
          regex: '\b{please}\b|^\w{3,}en sie\b|^(mach|gib|nimm|lass|stell|leg)e?\b'
          matches: ich brauche eine lampe
          near_miss: ich sehe eine lampe
      holds:
        - name: held for a look
          regex: '\b(entwurf|zur (prufung|durchsicht)|abwarten|vorlegen)\b'
          matches: als entwurf
          near_miss: als brief
      reports:
        - name: send back
          regex: '\b(zuruckmelden|zuruckgeben|ruckmeldung|mitteilen)\b|^(melde|antworte|nenne)\b'
          matches: nenne die nummer
          near_miss: buche das zimmer
      manners:
        - name: in what way
          regex: '\b(als|mittels|sodass|per)\b'
          matches: per post
          near_miss: zur post
      obstacles:
        - name: in the way
          regex: '\b(leider|allerdings|jedoch|ausverkauft|ausgebucht|nicht (verfugbar|moglich|lieferbar)|es gibt kein\w*)\b'
          matches: es ist nicht verfugbar
          near_miss: es ist verfugbar
      concessions:
        - name: giving way
          regex: '\b(na gut|dann (eben|halt|doch)|in dem fall|meinetwegen)\b|^(ok|okay|gut) dann\b'
          matches: na gut
          near_miss: sehr gut
      doubts:
        - name: open question
          regex:
            - '\boffene (frage|fragen|punkte?)\b'
            - '\b(unklar|offen|ungeklart)( ist)?( noch)? (ob|welche\w*|wer|wann)\b'
            - '\bnoch zu klaren\b'
          matches: eine offene frage
          near_miss: eine offene tur
      lacks:
        - name: needs or asks
          regex:
            - '\b(brauche|benotige|benotigen|fehlt|fehlen|nennen sie|nenne|teilen sie|schicken sie mir|geben sie)\b'
            - '\b(habe|sehe|kenne|finde) (\S+ ){0,3}(kein\w*|nicht)\b'
            - '\bliegt (\S+ ){0,3}nicht vor\b'
          matches: mir fehlt die nummer
          near_miss: hier ist die nummer
      offers:
        - name: offer or preference
          regex: '\b(sonst noch|noch etwas|mochten sie|mochtest du|soll ich|wunschen sie)\b|^(wenn|falls)\b'
          matches: mochten sie eine quittung
          near_miss: sie haben eine quittung
      announcements:
        - name: connecting you
          regex:
            - '\b(ich (verbinde|leite) (sie|dich)|(verbinde|leite) ich (sie|dich)) (\w+ ){0,3}(mit|an|weiter|zu|zum|zur)\b'
            - '\bich verbinde (sie|dich)( jetzt| gleich| sofort)?$'
            - '\bich stelle (sie|dich) (\S+ ){0,6}durch\b'
          matches: ich verbinde sie mit der buchhaltung
          near_miss: ich verbinde die kabel
        - name: will connect you
          regex:
            - '\bich (werde|habe) (sie|dich) (\S+ ){0,7}(verbinden|verbunden|weiterleiten|weitergeleitet|durchstellen|ubergeben)\b'
            - '\bsie werden (\S+ ){0,6}(verbunden|weitergeleitet)\b'
          matches: ich werde sie jetzt weiterleiten
          near_miss: ich werde sie jetzt anrufen
        - name: passing the case to a team
          regex: '\bich (leite|gebe|ubergebe|habe|werde) (\S+ ){1,2}(anliegen|anfrage|fall|vorgang) (\w+ )?an (\w+ )?\w+(team|abteilung|dienst|service|stelle) (weiter\w*|ubergeben)\b'
          matches: ich leite ihr anliegen an das serviceteam weiter
          near_miss: ich leite ihr paket an das serviceteam weiter
      referrals:
        - name: passing the case
          regex:
            - '\b(ich (leite|gebe|ubergebe|eskaliere|reiche)|(leite|gebe|ubergebe) ich) (\w+ )?(sie|dich|das|es|(ihr\w*|dein\w*|den|die|das) {the_case}) (\w+ ){0,2}an\b'
            - '\bich ubergebe (\w+ )?an\b'
          matches: ich gebe ihren fall an die buchhaltung
          near_miss: ich gebe ihren namen an
        - name: has passed the case
          regex: '\bich (habe|werde) (das|es|(ihr\w*|dein\w*|den|die|das) (anliegen|anfrage|fall|frage|vorgang|ticket)) (\w+ )?an (\S+ ){1,4}(weitergeleitet|weitergegeben|ubergeben|eskaliert|weiterleiten|weitergeben)\b'
          matches: ich habe ihren fall an die buchhaltung weitergeleitet
          near_miss: ich habe ihren fall an einem tag gelost
      hedges:
        - name: condition or offer
          regex:
            - '\b(wenn|falls|sobald|sofern|bei bedarf|auf wunsch|soll ich|kann ich|ich kann)\b'
            - '\b(sie|dich) (leider )?nicht\b'
          matches: ich kann sie verbinden
          near_miss: ich werde sie verbinden
      failures:
        - name: error or refusal
          regex:
            - '^(fehler|es ist ein fehler|ein fehler ist|zeituberschreitung|dienst nicht (verfugbar|erreichbar)|zugriff verweigert)\b'
            - '^(\w+ ){0,4}(fehlgeschlagen|gescheitert|konnte (leider )?nicht|nicht erfolgreich)\b'
            - '^(die )?(zahlung|karte|anfrage|buchung|transaktion) (wurde )?abgelehnt\b'
          matches: zahlung fehlgeschlagen
          near_miss: zahlung erfolgreich
      non_failures:
        - name: no errors or no results
          regex: '\b(keine|ohne) fehler\b|\bnicht gefunden\b|\bkeine (treffer|ergebnisse)\b'
          matches: keine fehler
          near_miss: zwei fehler
      escalations:
        - name: transfer to a human
          regex:
            - '^(an|zu|zum) (mensch|menschen|mitarbeiter) (ubergeben|uebergeben|weiterleiten|eskalieren)$'
            - '^(eskalieren|weiterleiten) an (mensch|menschen|mitarbeiter)$'
          matches: an mitarbeiter weiterleiten
          near_miss: an konto weiterleiten
    quantities:
      numbers: {
        1: eins, 2: zwei, 3: drei, 4: vier, 5: fünf, 6: sechs, 7: sieben, 8: acht, 9: neun, 10: zehn, 11: elf, 12: zwölf,
        13: dreizehn, 14: vierzehn, 15: fünfzehn, 16: sechzehn, 17: siebzehn, 18: achtzehn, 19: neunzehn, 20: zwanzig,
        30: dreißig, 40: vierzig, 50: fünfzig, 60: sechzig, 70: siebzig, 80: achtzig, 90: neunzig,
        0.5: "eine halbe, einer halben, ein halbes", 1.5: "anderthalb, eineinhalb"}
      multipliers: {12: dutzend, 100: hundert, 1000: tausend, 1000000: "million, millionen, mio"}
      articles: ein, eine, einen, einem, einer
      ordinals: {1: ersten, 2: zweiten, 3: dritten, 4: vierten, 5: fünften, 10: zehnten, 15: fünfzehnten, 20: zwanzigsten}
      currencies: {CHF: franken, GBP: pfund}
      units:
        percent: {1: prozent}
        money: {0.01: cent}
        duration: {1: sekunden, 60: "minute, minuten", 3600: "stunde, stunden, std", 86400: "tag, tage, tagen, nacht, nächte, werktage, werktagen",
                   604800: "woche, wochen", 2592000: "monat, monate, monaten, monats", 31536000: "jahr, jahre, jahren, jahres"}
        mass: {1: gramm, 1000: kilogramm, 1000000: tonnen}
        length: {1: "meter, metern", 1000: "kilometer, kilometern", 0.01: zentimeter}
        volume: {1: liter}
      amounts:
        time: {720: "mittag, mittags", 0: mitternacht}
      clock: {0: uhr morgens, 12: "uhr abends, uhr nachmittags", 24: uhr}
      clock_fractions: {-30: halb, 15: viertel nach, -15: viertel vor}
      months: {1: januar, 2: februar, 3: märz, 4: april, 5: mai, 6: juni, 7: juli, 8: august, 9: september, 10: oktober, 11: november, 12: dezember}
      weekdays: {1: "montag, montags", 2: "dienstag, dienstags", 3: "mittwoch, mittwochs", 4: "donnerstag, donnerstags", 5: "freitag, freitags", 6: "samstag, samstags", 7: "sonntag, sonntags"}
      periods:
        today: heute
        tomorrow: morgen
        morning: morgens, vormittag, vormittags
        afternoon: nachmittag, nachmittags
        evening: abend, abends
        weekend: wochenende, wochenenden
        weekday: werktags, wochentags, unter der woche
        week: diese woche, ende der woche
        next_week: nächste woche
        month: monatsende, ende des monats
    results:
      error_keys: fehler
      failed_statuses: fehler, fehlgeschlagen
      message_keys: meldung
      blanks: keine, keiner, nichts, unbekannt, nicht bekannt, entfällt
    actions:
      book: buchen, buche, buch, buchung, reservieren, reserviere, mieten
      buy: kaufen, kaufe, bestellen, bestelle, bestellung
      pay: zahlen, zahle, bezahlen, bezahle, überweisen, überweise, abbuchen, belasten, ausgeben
      repay: erstatten, erstatte, erstattung, rückerstattung
      send: senden, sende, schicken, schicke, schick, verschicken, versenden, liefern, zustellen
      contact: kontaktieren, benachrichtigen, informieren, einladen
      email: email, mail
      phone: anrufen, rufen, anruf, telefon, telefonisch
      share: teilen, weitergeben, erwähnen, nennen
      publish: veröffentlichen, posten
      create: erstellen, erstelle, anlegen, eröffnen, einrichten, ausstellen
      change: ändern, ändere, anpassen, umstellen, wechseln, aktualisieren, bearbeiten
      move: verschieben, verschiebe, verlegen, umbuchen
      delete: löschen, lösche, aufräumen
      cancel: stornieren, storniere, kündigen, kündige, absagen
      schedule: planen, plane, vereinbaren, vereinbare, organisieren
      fix: reparieren, beheben, korrigieren
      deploy: installieren, ausrollen, einspielen
      restart: neustarten, neustart
      block: sperren
      renew: verlängern, verlängerung, erneuern
      sell: verkaufen
      compose: schreiben, schreibe, verfassen, entwerfen
      print: drucken
    lookups:
      find: suchen, suche, finden, empfehlen
      check: prüfen, prüfe, nachsehen, abrufen, ermitteln, zeigen
      calculate: berechnen, umrechnen, rechne, vergleichen
      summarise: zusammenfassen
      translate: übersetzen, übersetze
    synonyms:
      identifier: nummer, referenz, kennung
      amount: betrag, preis, kosten, summe, gebühr
      approval: freigabe, freigeben, genehmigung, genehmigen, zustimmung, erlaubnis, rücksprache, bestätigung, fragen, nachfragen
      account: konto
      address: adresse, anschrift
      card: karte, kreditkarte
      credit: kreditkarte
      debit: lastschrift
      cash: bar, bargeld
      voucher: gutschein, guthaben
      discount: rabatt
      invoice: rechnung
      parcel: paket, sendung
      signature: unterschrift
      sms: sms
      post: brief, post, papier
      recording: mailbox, anrufbeantworter
      aisle: gang, gangplatz
      window: fenster, fensterplatz
      seat: sitz, sitzplatz, platz
      room: zimmer
      hotel: hotel, unterkunft
      flight: flug, fliegen
      train: zug, bahn
      car: auto, wagen, fahrzeug, taxi
      stopover: umsteigen, umstieg, zwischenstopp, zwischenlandung
      direct: direkt, direktflug, direktverbindung, nonstop
      flexible: stornierbar, erstattbar
      manual: schaltgetriebe, manuell
      automatic: automatik, automatisch
      personal: privat
      work: dienstlich, geschäftlich, firma
      production: produktion
      draft: entwurf
      new: neu, neuware
      used: gebraucht, generalüberholt
      meat: fleisch, schweinefleisch
      vegetarian: vegetarisch, vegan
      dairy: milch, laktose
      nut: nuss, nüsse, erdnuss, erdnüsse
      gluten: gluten
      seafood: fisch, meeresfrüchte
      alcohol: alkohol, wein
      stairs: treppe, stufen
      accessible: barrierefrei, rollstuhl, erdgeschoss, aufzug
      noise: lärm, laut
      quiet: leise
      named: name
      anonymous: anonym
      original: original, ursprünglich
      substitute: ersatz, alternative
      child: kind
      pet: haustier, hund
      neighbour: nachbar, nachbarn
      boss: chef, chefin
      supplier: lieferant
      doctor: arzt, ärztin
      appointment: termin
      contract: vertrag
      term: laufzeit
      photo: foto, bild
    fields:
      objective: ziel, aufgabe, auftrag
      acceptance: abnahmekriterium, abnahmekriterien, akzeptanzkriterien, erwartetes ergebnis, fertig wenn
      current_state: aktueller stand, stand, zustand, fortschritt
      decisions: entscheidungen, entscheidung
      evidence: belege, nachweise, erkenntnisse
      constraints: einschränkungen, vorgaben, bedingungen, randbedingungen, verbote
      owner: verantwortlich, verantwortlicher, zuständig
      next_action: nächster schritt, nächste schritte, nächste aktion
      open_questions: offene fragen, offene frage, offene punkte
      escalation_route: eskalation, eskalationsweg
      required_evidence: erforderliche nachweise
