vocabularies:
  - name: french
    language: fr
    stemmer: french
    spellings: {
      "j'": je, "n'": ne, "l'": le, "d'": de, "qu'": que, "m'": me, "t'": te, "s'": se, "c'": ce, "jusqu'": jusque,
      "aujourd'hui": aujourdhui, "quelqu'un": quelquun, e-mail: email}
    negating_affixes: dé-, in-
    words:
      function: >-
        de, à, en, dans, sur, pour, par, avec, chez, vers, entre, depuis, que, qui, quoi, quel, quelle, où, ou, comment, combien,
        me, te, se, moi, toi, lui, y, ne, est, sont, suis, était, être, soit, soient, sera, ai, as, avons, avez, ont, avoir, été,
        doit, doivent, dois, devez, devra, faut, peut, peux, pouvez, peuvent, très, plus, moins, déjà, encore, ici, tout, toute,
        tous, toutes, ça, cela, même, bien, maintenant, plaît, cas, prétexte
      determiners: le, la, les, un, une, des, du, au, aux, mon, ma, mes, ton, ta, tes, son, sa, ses, notre, nos, votre, vos, leur, leurs, ce, cet, cette, ces, chaque
      subjects: je, tu, il, elle, on, nous, vous, ils, elles
      speakers: je, me, nous, vous, votre, tu
      selectors: quel, quelle, lequel, laquelle
      fillers: bonjour, salut, merci, svp, stp, aussi, alors, bon, ah, surtout, attention, vraiment, absolument
      vague: >-
        utiliser, utilise, utilisez, mettre, mets, mettez, faire, fais, faites, laisser, laisse, laissez, prendre, prends, prenez,
        aller, veux, veut, voudrais, souhaite, besoin, chose, quelquun, client, cliente, toucher, touche, touchez, toujours,
        important, impérativement, impératif, obligatoire, obligatoirement, contenir, veuillez, question
      conjunctions: et
      breaks: mais, donc, puis, sinon, cependant, par contre
      reasons: parce que, car, puisque
      conditions: si, sauf si, à moins que, tant que, quand, avant, après, d'abord, préalable, une fois
      negations: pas, jamais, aucun, aucune, rien, ni, non, nulle
      exclusions: >-
        sans, sauf, hors, hormis, excepté, éviter, évite, évitez, évitant, exclure, exclus, exclu, exclue, exclues, excluez, excluant,
        exclusion, interdit, interdite, interdits, interdiction, proscrit, proscrire, au lieu de, plutôt que, allergique, allergie,
        refuse, ignorer, ignore, omettre, retirer, confidentiel
      preserving: garder, garde, gardez, conserver, conserve, conservez, rester, reste, inchangé, inchangée, intact, intacte, tel quel, maintenir
      restrictions: seulement, uniquement, exclusivement
      waivers: pas besoin, pas nécessaire, pas obligatoire, peu importe, facultatif, inutile, sans attendre, est autorisé, me va, ça ira, convient
      approvals: accord, approbation, validation, valider, validé, autorisation, feu vert, aval, confirmation, confirmer, demandez moi, demande moi, consulter
      at_most: au plus, au maximum, maxi, jusque, moins de, en dessous de, inférieur à, sous, plafond, budget, limite, au plus tard, délai
      at_least: au moins, au minimum, plus de, au dessus de, au delà de, supérieur à, dépasser, dépasse, dépassez, excéder, au plus tôt
      before: avant, d'ici
      after: après, à partir de, à partir du, plus tard que
      revisions: en fait, finalement, oublie, oubliez, réflexion faite, changé d'avis, plutôt, pardon, correction, attends, attendez
      assents: oui, d'accord, ok, parfait, entendu
      shifts: aussi, au fait, par ailleurs, autre chose, autre question, à part ça, au passage
      replies: réponds, répondez, répondre, réponse, explique, explication, explications, bref
      recipients: agent, équipe, service, département, spécialiste, collègue, collègues, expert, humain, conseiller, conseillère, responsable, opérateur, technicien, support, superviseur
      universals: tous, toutes
      for_now: pour l'instant, pour le moment
      towards: à, au, aux, vers, avec
    pattern_parts:
      please: [
        svp, stp, plait, veuillez, merci de, peux tu, pouvez vous, pourriez vous, pourrais tu, vous pouvez, tu peux,
        'je (voudrais|veux|souhaite|cherche|aimerais)', ai besoin, avons besoin, 'il (me|nous) faut']
      pass_on: 'transmets|transmettre|transmis|transfere|transferer|escalade|escalader|confie|confier|fais suivre'
    patterns:
      bans:
        - name: opening ban
          regex:
            - '^ne ((me|le|la|les|lui|leur|y|en|nous|vous) ){0,2}\w+ (surtout |absolument )?(pas|jamais|rien|aucune?|personne|plus)\b'
            - '^ne (surtout )?(pas|jamais|rien)\b'
            - '\bde ne (pas|jamais|rien)\b'
          matches: ne appelez pas
          near_miss: il ne appelle pas
        - name: modal ban
          regex:
            - '\bne (\w+ )?(doit|doivent|devez|dois|faut|devra|veux|voulons|veut|souhaite|souhaitons) (\w+ )?(pas|jamais|rien|aucune?|plus|en aucun)\b'
            - '^(rien|personne|aucune? \w+) ne doit\b'
          matches: il ne doit pas fuir
          near_miss: il doit fuir
        - name: cannot exceed
          regex: '\bne (peut|peux|peuvent|pouvons) pas (depasser|etre|contenir|manger|couter|exceder|payer plus|depenser)\b'
          matches: 'il ne peut pas depasser #'
          near_miss: il ne peut pas venir
        - name: called forbidden
          regex:
            - '\b(en aucun cas|sous aucun pretexte|hors de question|interdite?s?|interdiction)\b'
            - '^(evite|evitez|eviter|exclus|excluez|exclure)\b'
          matches: le porc est interdit
          near_miss: le porc est permis
      demands:
        - name: must
          regex: '\b(doit|doivent|devra|devront|il (me |nous )?faut (absolument|imperativement|que)|imperativement|imperatif|obligatoire|obligatoirement|indispensable|a condition)\b'
          matches: il doit tenir
          near_miss: il peut tenir
        - name: make sure or ask first
          regex:
            - '\b(assure toi|assurez vous|veille a|veillez a)\b'
            - '\b(demande|demandez|previens|prevenez|consulte|consultez|appelle|appelez) moi (\S+ ){0,3}(avant|de abord)\b'
            - '\b(attends|attendez|necessite|obtenez|obtiens) (\S+ ){0,2}(accord|validation|feu vert|autorisation)\b'
          matches: demandez moi avant
          near_miss: demandez moi tout
      soft_bans:
        - name: opening no
          regex: '^(pas|jamais|aucune?|rien|ni)\b'
          matches: pas de noix
          near_miss: un pas de plus
        - name: without
          regex: '\b(sans|sauf|hors|hormis|allergique)\b'
          matches: une chambre sans escalier
          near_miss: une chambre avec escalier
      soft_demands:
        - name: only
          regex: '\b(seulement|uniquement|exclusivement)\b'
          matches: le matin uniquement
          near_miss: un matin unique
        - name: keep or limit
          regex: '^(garde|gardez|conserve|conservez|limite|limitez)\b|^ne \w+ que\b'
          matches: gardez le recu
          near_miss: je garde le recu
      chatter:
        - name: do not worry
          regex:
            - '^ne (vous |te |t )?(en )?(inquiet\w+|hesite\w*|faites|fais|sais|quittez) pas( de souci|$| a| pour)'
            - '^pas (de (souci|soucis|probleme|panique|nouvelles?|reponse|chance)|grave|urgent|presse|sur|mal|encore|du tout|vraiment|terrible)\b'
            - '^(pas|rien|jamais)$'
          matches: pas de souci
          near_miss: pas de noix
        - name: nothing urgent
          regex:
            - '^(rien (de (grave|urgent|special)|ne)|aucune (idee|urgence|nouvelle|reponse)|aucun (souci|probleme)|jamais (vu|recu|eu|entendu))\b'
            - '\bne veux pas (vous |te )?(deranger|embeter|paraitre|etre)'
          matches: rien de urgent
          near_miss: rien de epice
        - name: must be a mistake
          regex:
            - '\b(doit|doivent) (y avoir|etre (une erreur|un bug|casse|en panne|deborde)|se agir|avoir \w+e\b)'
            - '\bfaut que je\b'
            - '\bsans (doute|succes|cesse|urgence|faute|souci)\b'
            - '\b(pas|non) seulement\b'
            - '\b(voulais|ai|est|suis) seulement\b'
          matches: ce doit etre une erreur
          near_miss: ce doit etre une chambre
      narrative:
        - name: past or present state
          regex: '\b(ai|avons|ont|avais|avait|etait|etais|suis|sommes|hier|depuis|il y a|a ete|est arrivee?)\b'
          matches: il etait en retard
          near_miss: reservez la chambre
      requests:
        - name: please or i would like
          regex: '\b{please}\b|^\w{3,}ez\b|^(fais|mets|prends|laisse)\b|^\w+ moi\b'
          matches: je voudrais une lampe
          near_miss: je vois une lampe
      holds:
        - name: held for a look
          regex: '\b(brouillon|en attente|relecture|soumettre|soumets)\b'
          matches: en brouillon
          near_miss: en couleur
      reports:
        - name: send back
          regex: '^(reponds|repondez|indique|indiquez|retourne|confirme|confirmez|(dis|donne|renvoie) moi)\b'
          matches: indiquez le numero
          near_miss: reservez la chambre
      manners:
        - name: in what way
          regex: '\b(de (facon|maniere)|en \w+ant|en mode|sous forme|via)\b'
          matches: sous forme de liste
          near_miss: sous la table
      obstacles:
        - name: in the way
          regex: '\b(malheureusement|desolee?|cependant|epuisee?s?|complets?|indisponibles?|impossible|ne y a (pas|plus|aucune?))\b'
          matches: il est indisponible
          near_miss: il est disponible
      concessions:
        - name: giving way
          regex: '\b(tant pis|dans ce cas|va pour|alors$)'
          matches: tant pis
          near_miss: tant mieux
      doubts:
        - name: open question
          regex:
            - '\bquestions? (ouvertes?|en suspens)\b'
            - '\breste a (savoir|confirmer|clarifier|determiner|decider) (si|se|quel\w*|qui|quand)\b'
            - '\bne sait pas encore (si|se|quel\w*)\b'
          matches: une question ouverte
          near_miss: une porte ouverte
      lacks:
        - name: needs or asks
          regex:
            - '\b(besoin|manque|manquant|me faut|indiquez|indique moi|donnez moi|donne moi|fournir|communiquer|precisez)\b'
            - '\bne (ai|vois|connais|dispose|trouve) (pas|aucune?)\b'
          matches: il me faut le numero
          near_miss: voici le numero
      offers:
        - name: offer or preference
          regex: '\b(autre chose|souhaitez vous|voulez vous|preferez vous|veux tu|pas besoin)\b|^si\b'
          matches: voulez vous un recu
          near_miss: vous avez un recu
      announcements:
        - name: transferring you
          regex:
            - '\bje (vous|te) (mets|met) en (relation|contact)\b'
            - '\bje vais (vous|te) mettre en (relation|contact)\b'
            - '\bje (vais )?(vous|te) (transfere|transferer|redirige|rediriger|oriente|orienter)( maintenant| immediatement| tout de suite)?( (a|au|aux|vers)\b|$)'
          matches: je vous transfere au service
          near_miss: je vous transfere le montant
      referrals:
        - name: passing you on
          regex: '\bje (vais )?(vous|te) (passe|passer)\b|\bje (passe|vais passer) (la main|le relais)\b'
          matches: je vous passe le service
          near_miss: je passe demain
        - name: passing the case
          regex: '\bje (vais |ai |viens de )?{pass_on} (cela|ca|(votre|ta|ton|le|la|ce|cette) (demande|dossier|question|appel|cas|ticket|reclamation)) (\w+ )?(a|au|aux|vers)\b'
          matches: je transmets votre demande au service
          near_miss: je transmets votre colis au service
      hedges:
        - name: condition or offer
          regex: '\b(si|des que|une fois|au besoin|en cas de|je peux|je pourrais)\b'
          matches: je peux vous transferer
          near_miss: je vais vous transferer
      failures:
        - name: error or refusal
          regex:
            - '^(erreur|echec|une erreur|impossible de|delai (d attente )?depasse|service indisponible|acces refuse)\b'
            - '^(\w+ ){1,4}(a echoue|n a pas (pu|abouti))\b'
            - '^(le |la )?(paiement|carte|demande|transaction|operation) (a ete )?(refuse|rejete)e?\b'
          matches: le paiement a echoue
          near_miss: le paiement a abouti
      non_failures:
        - name: no errors or no results
          regex: '\b(aucune|sans) erreur\b|\b(introuvable|aucun resultat|impossible de trouver)\b'
          matches: aucune erreur
          near_miss: une erreur
      escalations:
        - name: transfer to a human
          regex: '^(escalader|transferer|passer|transfert) (a|vers) (un )?(agent )?(humain|conseiller|operateur)$'
          matches: transferer a un humain
          near_miss: transferer a un compte
    quantities:
      numbers: {
        2: deux, 3: trois, 4: quatre, 5: cinq, 6: six, 7: sept, 8: huit, 9: neuf, 10: dix, 11: onze, 12: douze, 13: treize,
        14: quatorze, 15: quinze, 16: seize, 17: dix sept, 18: dix huit, 19: dix neuf, 20: vingt, 30: trente, 40: quarante,
        50: cinquante, 60: soixante, 70: septante, 80: "quatre vingt, quatre vingts", 90: nonante, 0.5: "une demi, un demi"}
      multipliers: {12: douzaine, 100: "cent, cents", 1000: mille, 1000000: "million, millions"}
      articles: un, une
      ordinals: {1: premier}
      ordinal_endings: er
      currencies: {GBP: livres, CHF: francs}
      units:
        percent: {1: "pour cent, pourcent"}
        money: {0.01: centimes}
        duration: {1: secondes, 60: "minute, minutes", 3600: "heure, heures", 86400: "jour, jours, nuit, nuits", 604800: "semaine, semaines",
                   2592000: mois, 31536000: "an, ans, année, années"}
        mass: {1: grammes, 1000: kilogrammes}
        length: {1: "mètre, mètres", 1000: "kilomètre, kilomètres", 0.01: centimètres}
        volume: {1: "litre, litres"}
        data: {1000000: mo, 1000000000: go}
      amounts:
        time: {720: midi, 0: minuit}
      clock: {0: "heures du matin, h du matin", 12: "heures du soir, h du soir, heures de l'après midi"}
      months: {1: janvier, 2: février, 3: mars, 4: avril, 5: mai, 6: juin, 7: juillet, 8: août, 9: septembre, 10: octobre, 11: novembre, 12: décembre}
      weekdays: {1: lundi, 2: mardi, 3: mercredi, 4: jeudi, 5: vendredi, 6: samedi, 7: dimanche}
      periods:
        today: aujourd'hui, ce soir
        tomorrow: demain
        morning: matin, matinée
        afternoon: après midi
        evening: soir, soirée
        weekend: week end, weekend, week ends
        weekday: en semaine
        week: cette semaine, fin de la semaine
        next_week: semaine prochaine
        month: fin du mois, ce mois
    results:
      error_keys: erreur
      failed_statuses: erreur, échec
      status_keys: statut
      blanks: aucun, aucune, rien, inconnu, néant, non renseigné
    actions:
      book: réserver, réserve, réservez, réservation, louer
      buy: acheter, achète, commander, commande, commandez
      pay: payer, paie, paye, payez, régler, débiter, prélever, dépenser, virer
      repay: rembourser, rembourse, remboursement
      send: envoyer, envoie, envoyez, renvoyer, renvoie, expédier, livrer, livraison
      contact: contacter, prévenir, notifier, inviter
      email: email, mail, courriel
      phone: appeler, appelle, appelez, téléphone, appel
      share: partager, divulguer, mentionner, communiquer
      publish: publier, publie
      create: créer, crée, ouvrir, ajouter, émettre, enregistrer
      change: changer, change, modifier, modifie, mettre à jour
      move: déplacer, déplace, reporter, décaler
      delete: supprimer, supprime, effacer
      cancel: annuler, annule, résilier, fermer
      schedule: planifier, planifie, programmer, organiser, organise
      fix: réparer, corriger
      deploy: déployer, déploie, installer
      restart: redémarrer
      block: bloquer, suspendre
      renew: renouveler, renouvelle, prolonger
      sell: vendre
      compose: écrire, écris, rédiger, rédige, préparer, prépare
      print: imprimer
    lookups:
      find: chercher, cherche, trouver, trouve, rechercher, recommander
      check: vérifier, vérifie, consulter, lister, afficher
      calculate: calculer, convertir, comparer
      summarise: résumer
      translate: traduire, traduis
    synonyms:
      identifier: numéro, référence, identifiant, code
      amount: montant, prix, coût, frais
      include: inclure, inclus, compter
      approval: accord, approbation, validation, valider, autorisation, feu vert, aval, confirmer, demandez moi, demande moi
      account: compte
      address: adresse
      card: carte
      credit: crédit
      cash: espèces
      voucher: bon d'achat, coupon
      discount: remise, réduction
      invoice: facture
      transaction: transaction, opération
      parcel: colis
      signature: signature
      sms: sms, texto
      post: courrier, lettre, papier
      recording: répondeur, message vocal
      aisle: couloir
      window: fenêtre, hublot
      seat: siège, place
      room: chambre
      hotel: hôtel, hébergement
      flight: vol, avion
      train: train
      car: voiture, véhicule, taxi
      stopover: escale, correspondance
      direct: direct
      flexible: remboursable, annulable
      manual: manuel
      automatic: automatique
      personal: personnel
      work: professionnel, travail, entreprise
      indoor: intérieur
      outdoor: terrasse, extérieur
      production: production
      draft: brouillon
      used: occasion, reconditionné
      meat: viande, porc
      vegetarian: végétarien, végan
      dairy: lait, lactose, laitier
      nut: noix, arachide, cacahuète, fruits à coque
      gluten: gluten
      seafood: poisson, fruits de mer, crustacés
      alcohol: alcool, vin
      stairs: escalier
      accessible: accessible, fauteuil roulant, rez de chaussée, ascenseur, plain pied
      noise: bruit
      quiet: calme
      named: nom
      anonymous: anonyme
      original: origine, original
      substitute: substitution, remplacement, générique
      child: enfant, bébé
      pet: animal, animaux, chien
      neighbour: voisin
      boss: patron, chef
      supplier: fournisseur
      doctor: médecin
      appointment: rendez vous, réunion
      contract: contrat
      term: engagement, durée
      photo: photo, image
    fields:
      objective: objectif, tâche, but, demande
      acceptance: critère d'acceptation, critères d'acceptation, résultat attendu, terminé quand
      current_state: état actuel, état, avancement
      decisions: décisions, décision
      evidence: preuves, preuve, constats
      constraints: contraintes, contrainte, interdictions, limites, exigences
      owner: responsable, propriétaire
      next_action: prochaine action, prochaine étape, prochaines étapes, étape suivante
      open_questions: questions ouvertes, questions en suspens, points ouverts
      escalation_route: escalade, voie d'escalade
      required_evidence: preuves requises
