vocabularies:
  - name: spanish
    language: es
    stemmer: spanish
    spellings: {porfa: por favor, pa: para}
    negating_affixes: des-, in-
    words:
      function: >-
        de, del, a, al, en, con, por, para, sobre, entre, desde, hacia, que, qué, cual, cuál, quien, como, donde, cuánto, o, u,
        me, te, se, nos, le, les, lo, mí, es, son, soy, era, fue, ser, sea, sean, está, están, estoy, estar, esté, estén, ha,
        han, he, hemos, hay, haya, tiene, tienen, tengo, tener, tenga, debe, deben, debes, debería, puede, pueden, puedo,
        puedes, podría, muy, más, menos, ya, aquí, allí, todo, toda, todos, todas, eso, esto, ahora, aún, todavía, mismo, misma
      determiners: el, la, los, las, un, una, unos, unas, mi, mis, tu, tus, su, sus, nuestro, nuestra, nuestros, este, esta, estos, estas, ese, esa, cada, cualquier, algún, alguna
      subjects: yo, tú, usted, ella, nosotros, ellos
      speakers: yo, me, te, usted, le, tu, su
      selectors: cuál, qué
      fillers: por, favor, hola, gracias, bueno, pues, oye, ah, también, además, ojo, vale, buenas, buenos
      vague: >-
        usar, uses, use, usa, utilizar, utilices, utilice, poner, pongas, ponga, pon, hacer, hagas, haga, haz, dejar, dejes, deje,
        dejen, deja, ir, vaya, va, quiero, quiere, queremos, necesito, necesita, cosa, algo, alguien, cliente, usuario, caso,
        tocar, toques, toque, siempre, importante, imprescindible, obligatorio, asegúrate, llevar, lleve, quedar, quede, concepto
      conjunctions: y, e
      breaks: pero, sino, aunque, así que, entonces, luego
      reasons: porque, ya que, puesto que
      conditions: si, salvo que, a menos que, hasta que, cuando, antes, primero, previa, previo, después, siempre que
      negations: no, nunca, jamás, nada, nadie, ningún, ninguna, ninguno, ni, tampoco, bajo ningún concepto, en ningún caso
      exclusions: >-
        sin, evita, evite, evitar, evitando, excluye, excluya, excluir, excluyendo, excluidos, excluidas, excepto, salvo,
        omite, omitir, prohibido, prohibida, prohibidos, descarta, descartar, descartado, descartados, descartadas, libre de,
        fuera, en vez de, en lugar de, alérgico, alérgica, alergia, rechaza, abstente, quita, quitar, ignora, confidencial
      preserving: mantén, mantener, mantenga, mantiene, manteniendo, conserva, conservar, intacto, intacta, igual, tal cual, como está, respeta, respetar
      restrictions: solo, solamente, únicamente, exclusivamente
      waivers: no hace falta, no es necesario, da igual, no importa, está bien, opcional, ya no, sin esperar, se permite, sin problema, me vale, sí puedes
      approvals: aprobación, apruebe, aprobar, aprobado, autorización, autorice, permiso, visto bueno, confirmación, confirme, confirmar, consultar, consulta, consúltame, pregúntame, preguntarme, consultarme, avísame
      at_most: como máximo, como mucho, máximo, máxima, hasta, menos de, por debajo de, inferior a, dentro de, tope, límite, presupuesto, a más tardar, como muy tarde, plazo, o menos
      at_least: como mínimo, mínimo, mínima, al menos, por lo menos, más de, por encima de, superior a, superar, supere, superes, exceder, exceda, pasar de, pase de, pases de, o más
      before: antes de, antes del, para el
      after: después de, después del, a partir de, a partir del, más tarde de
      revisions: en realidad, pensándolo bien, pensándolo mejor, mejor, olvida, olvídalo, cambio de planes, he cambiado, al final, perdón, corrijo, rectifico, espera
      assents: sí, vale, de acuerdo, claro, perfecto, adelante
      shifts: también, además, por cierto, otra cosa, aparte, por otro lado, de paso
      replies: responde, responder, respuesta, contesta, contéstame, respóndeme, explica, explicación, explicaciones, dime, breve
      recipients: agente, equipo, departamento, especialista, compañero, compañera, compañeros, colega, experto, humano, persona, supervisor, responsable, operador, asesor, asesora, técnico, área, servicio, soporte
      universals: todos, todas
      for_now: todavía, por ahora, de momento
      towards: a, al, con
    pattern_parts:
      command:
        - '\w+(es|ar|er|ir|eis|ais)'
        - '\w*(hag|pong|dig|teng|incluy|sub|escrib|muev|vend|abr|compart|permit|añad|anad|ofrezc|repit|interrump|met|elij|devuelv)(a|as|an)'
        - '(us|dej|toqu|envi|mand|llam|cambi|cobr|cargu|borr|reserv|pagu|compr|publiqu|cancel|modifiqu|contact|entregu|utilic|elimin|gast|mencion)(e|en)'
      worry: [
        preocupes, preocupe, se, es, tienes, puedes, sabes, crees, ves, he, ha, han, habia, recuerdo, entiendo,
        encuentro, consigo, acuerdo, llega, llego, funciona, tengo, pense, supe, recibi, sabe]
      put_through: [
        transfiero, transferir, transfiriendo, transferido, derivo, derivar, derivando, derivado, paso, pasar, pasando,
        pasado, comunico, comunicar, conecto, conectar, pongo en contacto, poner en contacto]
      pass_on:
        - transfiero
        - derivo
        - paso
        - escalo
        - remito
        - traslado
        - '(he|hemos) (transferido|derivado|pasado|escalado|remitido|trasladado)'
        - '(voy a|estoy) (transferir|transfiriendo|derivar|derivando|pasar|pasando|escalar|escalando)'
      the_case: 'caso|consulta|solicitud|llamada|conversacion|incidencia|peticion|reclamacion'
    patterns:
      bans:
        - name: opening ban
          regex: '^(no|nunca|jamas|ni) ((me|se|le|les|lo|la|los|las|nos) ){0,2}{command}\b'
          matches: no llames
          near_miss: no llamo
        - name: modal ban
          regex: '\b(no|nunca|jamas) (se |me |le |lo |la )?(debe|deben|debes|deberia|quiero|queremos|quiere|acepto|aceptamos)\b'
          matches: no debe gotear
          near_miss: debe gotear
        - name: cannot exceed
          regex: '\bno (se )?(puede|pueden|puedo|podemos) (ser|superar|pasar|exceder|llevar|contener|tener|costar|gastar|comer|tomar|cambiar|salir|incluir|subir|pagar mas)\b'
          matches: 'no puede superar #'
          near_miss: no puede venir
        - name: called forbidden
          regex:
            - '\b(bajo ningun concepto|en ningun caso|de ninguna manera|ni se te ocurra|prohibid[oa]s?|prefiero que no|prefiero no)\b'
            - '^(evita|evite|evitar|excluye|excluya|excluir|omite|nada de)\b'
            - '^que (no|nadie)\b'
          matches: el cerdo esta prohibido
          near_miss: el cerdo esta permitido
      demands:
        - name: must
          regex: '\b(debe|deben|debera|tiene que|tienen que|ha de|han de|hay que|tienes que)\b'
          matches: tiene que caber
          near_miss: tiene dos patas
        - name: make sure
          regex:
            - '\b(asegurate|asegurese|imprescindible|obligatorio|indispensable|es (muy )?(importante|fundamental|necesario) que|siempre que|siempre y cuando)\b'
            - '^que (sea|sean|tenga|llegue)\b'
            - '\bnecesito que (sea|llegue|tenga|este)\b'
          matches: asegurate de que cabe
          near_miss: seguro que cabe
        - name: ask first
          regex:
            - '\b(consultame|preguntame|avisame|confirma conmigo|llamame) (\S+ ){0,3}(antes|primero)\b'
            - '\b(necesita|requiere|pide|espera) (\S+ ){0,3}(aprobacion|autorizacion|visto bueno|permiso)\b'
          matches: preguntame antes
          near_miss: preguntame todo
      soft_bans:
        - name: opening no
          regex: '^(nada|ningun|ninguna|ni|nunca|jamas)\b|^no (a|al|en|por|con|el|la|mas|antes|despues|#)( |$)'
          matches: no por correo
          near_miss: no llega
        - name: without
          regex: '\b(sin|excepto|salvo|excluyendo|alergic[oa] a)\b'
          matches: un cuarto sin escaleras
          near_miss: un cuarto con escaleras
        - name: one cannot
          regex: '\bno se pueden? \w+(ar|er|ir)\b'
          matches: no se puede fumar
          near_miss: no se puede
      soft_demands:
        - name: only
          regex: '\b(solo|solamente|unicamente|exclusivamente)\b'
          matches: solo por correo
          near_miss: un sol
        - name: keep or limit
          regex: '^(manten|mantenga|conserva|limita)\b'
          matches: conserva el recibo
          near_miss: el conserva el recibo
      chatter:
        - name: do not worry
          regex: '^(no|nunca|jamas) ((me|se|te|le|lo|la|nos) ){0,2}{worry}\b'
          matches: no te preocupes
          near_miss: no me llames
        - name: never happened
          regex:
            - '^(nunca|jamas) ((me|se|te|le|lo|la|nos) )?(\w*[^m]o|\w+(aba|ia|i))\b'
            - '^nada (mas|urgente|grave|especial|funciona)\b'
          matches: nunca lo recibi
          near_miss: nunca llames
        - name: must be a mistake
          regex:
            - '\b(debe|deben) (de )?(haber|ser (un error|un fallo|cosa)|estar (mal|roto|rota|ocupad))'
            - '\bdeben? de\b'
            - '\b(tiene que|debe) haber\b'
            - '\bhay que (ver|decir|reconocer)\b'
            - '\bno quiero (molestar|ser|parecer)\b'
          matches: debe ser un error
          near_miss: debe ser un cuarto
        - name: merely
          regex:
            - '\bsin (prisa|prisas|embargo|duda|exito|problema|querer|falta|mas)\b'
            - '\bno solo\b'
            - '\bsolo (queria|quiero saber|era|es (una|un|por)|tengo|pregunto|por curiosidad|he|me queda)\b'
            - '\b(estoy|vivo|viajo) solo\b'
          matches: sin prisa
          near_miss: sin nueces
      narrative:
        - name: past or present state
          regex:
            - '\b(he|ha|han|hemos|habia) \w+(ado|ido|to|cho)\b'
            - '\b(ayer|hace #|llevo|llevamos|fue|era|estaba|estoy|estamos|tuve|pedi|compre|llego|pague|recibi|desde hace)( |$)'
          matches: ha llegado tarde
          near_miss: reserva el cuarto
      requests:
        - name: please or i need
          regex: '\b(por favor|puedes|puede|podrias|podria|podeis|pueden|necesito|necesitamos|quiero|queremos|quisiera|me gustaria|busco|pide que|quiere que)\b'
          matches: necesito una lampara
          near_miss: tengo una lampara
        - name: imperative
          regex: '^(haz|hazme|pon|ponme|dame|usa|deja|incluye|\w{3,}[ae](me|lo|la|los|las|le|nos))\b'
          matches: mandalo hoy
          near_miss: lo mando hoy
      holds:
        - name: held for a look
          regex: '\b(borrador|en espera|revision|revise)\b'
          matches: como borrador
          near_miss: como carta
      reports:
        - name: send back
          regex: '^(devuelve\w*|responde|informa\w*|dime|indica\w*|confirma\w*)\b'
          matches: dime el numero
          near_miss: reserva el cuarto
      manners:
        - name: in what way
          regex: '\b(de (forma|manera|modo)|mediante|usando|en modo)\b'
          matches: mediante correo
          near_miss: medio correo
      obstacles:
        - name: in the way
          regex: '\b(lamentablemente|lo siento|sin embargo|agotad[oa]s?|complet[oa]s?|no (hay|queda|quedan|es posible|esta disponible))\b'
          matches: no esta disponible
          near_miss: esta disponible
      concessions:
        - name: giving way
          regex: '\b(entonces|en ese caso|da igual|que le vamos a hacer)\b|^(vale|bueno) pues\b'
          matches: en ese caso
          near_miss: en esa casa
      doubts:
        - name: open question
          regex:
            - '\b(pregunta|duda|cuestion) (abierta|pendiente)\b'
            - '\b(falta|queda por|esta por) (saber|confirmar|aclarar|decidir) (si|cual|que|quien|cuando)\b'
            - '\bno esta claro (si|cual|quien)\b'
          matches: una pregunta abierta
          near_miss: una puerta abierta
      lacks:
        - name: needs or asks
          regex:
            - '\b(necesito|necesitamos|necesitaria|falta|faltan|indiqueme|indicame|dime|digame|facilite|facilitame|enviame|proporcione)\b'
            - '\bno (tengo|veo|dispongo|consta|se|encuentro)\b'
          matches: me falta el numero
          near_miss: aqui esta el numero
      offers:
        - name: offer or preference
          regex: '\b(algo mas|quieres?|deseas?|prefieres?|gustaria|no necesito)\b|^si\b'
          matches: desea un recibo
          near_miss: tiene un recibo
      announcements:
        - name: putting you through
          regex: '\b(te|le|lo|la|les|os) (voy a |estoy |he |vamos a )?{put_through} (ahora |ahora mismo |enseguida |ya )?con\b'
          matches: le paso con facturacion
          near_miss: le paso el recibo
        - name: going to put you through
          regex:
            - '\b(voy a|estoy|procedo a) (transferir|transfiriendo|derivar|derivando|pasar|pasando|comunicar|conectar|poner)(te|le|lo|la) (ahora |en contacto )?con\b'
            - '\b(te|le) transfiero( ahora( mismo)?| enseguida)?$'
          matches: voy a pasarle con facturacion
          near_miss: voy a pasarle el recibo
      referrals:
        - name: transferring you to
          regex:
            - '\b(te|le|lo|la|les|os) (voy a |estoy |he )?(transfiero|transferir|transfiriendo|transferido|derivo|derivar|derivando|derivado|paso|remito) (ahora |ahora mismo |enseguida )?(a|al)\b'
            - '\b(voy a|estoy) (transferir|transfiriendo|derivar|derivando)(te|le|lo|la) (a|al)\b'
          matches: le transfiero a facturacion
          near_miss: le transfiero el importe
        - name: passing the case
          regex: '\b{pass_on} (esto|(su|tu|el|la|este|esta) {the_case}) (a|al|con)\b'
          matches: derivo su caso a facturacion
          near_miss: derivo su paquete a madrid
      hedges:
        - name: condition or offer
          regex:
            - '\b(si (lo|quieres?|desea|deseas|prefiere|prefieres|no|es|hace)|en cuanto|en caso de|cuando)\b'
            - '\b(no|puedo|podria) (te |le |lo |la |voy a )*(transf|deriv|pas|comunic|conect)'
          matches: puedo transferirle
          near_miss: voy a transferirle
      failures:
        - name: error or refusal
          regex:
            - '^(se (ha )?produ(jo|cido) un error|ha ocurrido un error|fallo|no se (pudo|ha podido)|no fue posible|tiempo de espera agotado|servicio no disponible|acceso denegado)\b'
            - '^(\w+ ){1,3}(fallo|ha fallado|fallid[oa]|no se (pudo|ha podido))\b'
            - '^(el |la )?(pago|tarjeta|solicitud|operacion|transaccion) (fue |ha sido )?(rechazad|denegad)[oa]\b'
          matches: el pago fue rechazado
          near_miss: el pago fue aceptado
      non_failures:
        - name: no errors or no results
          regex: '\bsin errores\b|\bno (se )?(encontr|ha encontrado|pudo encontrar)|\bsin resultados\b'
          matches: sin errores
          near_miss: con errores
      escalations:
        - name: transfer to a human
          regex: '^(escalar|transferir|derivar|pasar) (a|con) (un |una )?(agente )?(humano|persona|operador)$'
          matches: transferir a un humano
          near_miss: transferir a una cuenta
    quantities:
      numbers: {
        2: dos, 3: tres, 4: cuatro, 5: cinco, 6: seis, 7: siete, 8: ocho, 9: nueve, 10: diez, 11: once, 12: doce, 13: trece,
        14: catorce, 15: quince, 16: dieciséis, 17: diecisiete, 18: dieciocho, 19: diecinueve, 20: veinte, 21: "veintiuno, veintiún",
        22: veintidós, 23: veintitrés, 24: veinticuatro, 25: veinticinco, 26: veintiséis, 27: veintisiete, 28: veintiocho,
        29: veintinueve, 30: treinta, 40: cuarenta, 50: cincuenta, 60: sesenta, 70: setenta, 80: ochenta, 90: noventa,
        100: "cien, ciento", 200: "doscientos, doscientas", 300: "trescientos, trescientas", 400: "cuatrocientos, cuatrocientas",
        500: "quinientos, quinientas", 600: "seiscientos, seiscientas", 700: "setecientos, setecientas",
        800: "ochocientos, ochocientas", 900: "novecientos, novecientas"}
      multipliers: {12: "docena, docenas", 1000: mil, 1000000: "millón, millones"}
      articles: un, una, uno
      ordinals: {1: primero}
      date_links: de
      currencies: {USD: "dólar, dólares", GBP: libras}
      units:
        percent: {1: por ciento}
        money: {0.01: "céntimos, centavos"}
        duration: {1: segundos, 60: "minuto, minutos", 3600: "hora, horas", 86400: "día, días, noche, noches", 604800: "semana, semanas",
                   1296000: quincena, 2592000: "mes, meses", 31536000: "año, años"}
        mass: {1: gramos, 1000: kilogramos, 1000000: "tonelada, toneladas"}
        length: {1: "metro, metros", 1000: "kilómetro, kilómetros", 0.01: centímetros}
        volume: {1: "litro, litros"}
      amounts:
        time: {720: mediodía, 0: medianoche}
        duration: {1800: media hora, 5400: hora y media}
        mass: {500: medio kilo}
      clock: {0: de la mañana, 12: "de la tarde, de la noche", 24: en punto}
      clock_fractions: {30: y media, 15: y cuarto, -15: menos cuarto}
      months: {1: enero, 2: febrero, 3: marzo, 4: abril, 5: mayo, 6: junio, 7: julio, 8: agosto, 9: septiembre, 10: octubre, 11: noviembre, 12: diciembre}
      weekdays: {1: lunes, 2: martes, 3: miércoles, 4: jueves, 5: viernes, 6: "sábado, sábados", 7: "domingo, domingos"}
      periods:
        today: hoy, esta noche
        tomorrow: mañana
        morning: la mañana, las mañanas
        afternoon: la tarde, las tardes
        evening: la noche, las noches
        weekend: fin de semana, fines de semana
        weekday: entre semana, días laborables
        week: esta semana
        next_week: semana que viene, próxima semana
        month: este mes, fin de mes, final de mes
    results:
      failed_statuses: fallido, fallo
      message_keys: mensaje
      status_keys: estado
      blanks: ninguna, ninguno, nada, desconocido, no disponible, no hay
    actions:
      book: reservar, reserva, resérvame, alquilar
      buy: comprar, compra, cómprame, pedir, pide, pídeme, encargar, encarga
      pay: pagar, paga, pague, cobrar, cargar, cargue, abonar, gastar, transferir, transfiere
      repay: reembolsar, reembolso, devolver, devuelve, devolución
      send: enviar, envía, envíe, mandar, manda, entregar, entregue, reenviar
      contact: contactar, avisar, avisa, notificar, invitar
      email: correo, email, correo electrónico
      phone: llamar, llama, llamada, teléfono
      share: compartir, revelar, mencionar
      publish: publicar, publica, publique
      create: crear, crea, abrir, abre, añadir, registrar, emitir, tramitar, tramita
      change: cambiar, cambia, modificar, modifique, actualizar, editar
      move: mover, mueve, trasladar, aplazar
      delete: borrar, borra, eliminar, elimina
      cancel: cancelar, cancela, anular, cerrar, dar de baja
      schedule: programar, programa, agendar, organizar, concertar
      fix: arreglar, reparar, corregir
      deploy: desplegar, despliega, instalar
      restart: reiniciar
      block: bloquear, suspender
      renew: renovar, renueva, ampliar, prorrogar
      sell: vender
      compose: escribir, redactar, redacta, preparar, prepara
      print: imprimir
    lookups:
      find: buscar, busca, búscame, encontrar, encuentra, recomendar
      check: consultar, comprobar, comprueba, verificar, mirar, averiguar, listar
      calculate: calcular, convertir, convierte, comparar
      summarise: resumir
      translate: traducir, traduce
    synonyms:
      identifier: número, referencia, código, identificador, localizador
      amount: importe, precio, coste, cantidad
      include: incluir, incluye, incluyas, contar
      approval: aprobación, aprobar, apruebe, autorización, autorizar, permiso, visto bueno, confirmar, consultarme, consúltame, pregúntame, preguntarme
      account: cuenta
      address: dirección, domicilio
      card: tarjeta
      credit: crédito
      debit: débito
      cash: efectivo
      voucher: cupón, bono, en vale, como vale, un vale
      discount: descuento
      invoice: factura, recibo
      transaction: transacción, movimiento
      parcel: paquete
      signature: firma
      sms: sms
      post: carta, papel
      recording: buzón de voz, contestador
      aisle: pasillo
      window: ventana, ventanilla
      seat: asiento
      room: habitación
      hotel: hotel, alojamiento
      flight: vuelo, avión
      train: tren
      car: coche, vehículo, taxi
      stopover: escala, transbordo
      direct: directo
      economy: turista
      flexible: reembolsable, flexible
      manual: manual
      automatic: automático
      personal: personal
      work: trabajo, empresa
      indoor: interior
      outdoor: terraza, exterior
      production: producción
      draft: borrador
      new: nuevo
      used: reacondicionado, segunda mano
      meat: carne, cerdo, pollo
      vegetarian: vegetariano, vegano
      dairy: lácteos, leche, lactosa
      nut: frutos secos, cacahuete, nueces
      gluten: gluten, celíaco
      seafood: marisco, pescado
      alcohol: alcohol, vino
      stairs: escaleras
      accessible: accesible, silla de ruedas, planta baja, ascensor
      noise: ruido
      quiet: tranquilo, silencioso
      named: nombre
      anonymous: anónimo
      original: original
      substitute: sustituto, sustituir, sustitución, genérico
      child: niño, bebé, infantil
      pet: mascota, perro
      neighbour: vecino
      boss: jefe
      supplier: proveedor
      doctor: médico
      appointment: cita, reunión
      contract: contrato
      term: permanencia, duración
      photo: foto, imagen
    fields:
      objective: objetivo, tarea, meta, solicitud
      acceptance: criterio de aceptación, criterios de aceptación, aceptación, resultado esperado, terminado cuando
      current_state: estado actual, estado, progreso
      decisions: decisiones, decisión
      evidence: evidencia, evidencias, pruebas, hallazgos
      constraints: restricciones, restricción, límites, prohibiciones, condiciones, requisitos
      owner: responsable, propietario
      next_action: siguiente acción, próxima acción, siguiente paso, próximo paso, próximos pasos
      open_questions: preguntas abiertas, preguntas pendientes, dudas
      escalation_route: escalado, escalamiento, vía de escalado, escalar a
      required_evidence: evidencia requerida
