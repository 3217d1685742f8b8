# A small site of our own writing. `good` opens each sentence that could describe the page. A page needs its `core`
# keywords, and may have the `fine` ones; any other counts against it. The labels are model-labelled.
workshop/truing-a-wheel.html:
  title: Truing a bicycle wheel
  body: >
    <p>Nobody likes a wobble. This guide explains how to true a bicycle wheel with a spoke key, without a truing stand.
    <h2>Finding the buckle</h2><p>Spin the wheel and watch the gap between the rim and the brake pads. Mark the buckle
    on the rim with chalk. <h2>Spoke tension</h2><p>Tighten the spokes on the far side with the spoke key, a quarter
    turn at a time. Even spoke tension matters more than a perfect rim, so pluck the spokes and listen.
  good: [This guide explains]
  core: [bicycle wheel, spoke key, spoke tension, rim]
  fine: [truing, wheel, spokes, spoke, buckle, truing stand, brake pads, workshop, truing a bicycle wheel, bicycle]
workshop/hydraulic-brakes.html:
  title: Bleeding hydraulic brakes
  body: >
    <p>Last updated 3 May 2021<p>For more details, see the maker's manual.
    <p>Bleeding removes air from hydraulic brakes, so that the brake lever feels firm again.
    <p>Shimano brakes take mineral oil, while SRAM brakes take DOT fluid. Never mix mineral oil with DOT fluid.
    <p>Fit the syringe to the bleed port on the caliper, and push the fluid up to the brake lever. Close the bleed port
    and wipe the caliper.
  good: [Bleeding removes air]
  core: [hydraulic brakes, mineral oil, DOT fluid, bleed port]
  fine: [bleeding, brakes, brake lever, caliper, Shimano, SRAM, syringe, workshop, bleeding hydraulic brakes, fluid,
         Shimano brakes, SRAM brakes]
news/cargo-bike-scheme.html:
  title: Our cargo bike scheme opens in Tollbridge this spring
  body: >
    <p>What a winter it has been! <p>Today we are launching a cargo bike scheme that lends electric cargo bikes to
    small businesses in Tollbridge for a month at a time. <p>The scheme is paid for by the Clean Air Fund. A bakery
    and a florist have already tried the cargo bikes, and the Clean Air Fund will add six more in the autumn. Small
    businesses can apply at the Tollbridge depot.
  good: [Today we are launching]
  core: [cargo bike scheme, Tollbridge, Clean Air Fund, small businesses]
  fine: [cargo bike, cargo bikes, electric cargo bikes, news, Tollbridge depot]
staff/annual-leave.html:
  title: Annual leave
  body: >
    <p>Every employee has 28 days of annual leave a year, which includes public holidays.
    <h2>Booking leave</h2><p>Ask your line manager two weeks ahead, and enter the days in the leave calendar.
    <h2>Carrying leave over</h2><p>Up to five days may be carried over if your line manager agrees.
    <h2>Sick leave</h2><p>If you fall ill on holiday, those days count as sick leave and not as annual leave.
  good: [Every employee has]
  core: [annual leave, sick leave, line manager]
  fine: [leave, public holidays, holiday, leave calendar, booking leave, staff, employee]
staff/expenses.html:
  title: Claiming expenses
  body: >
    <div class="admonition note"><p>This page is being rewritten, so some of it may be out of date.</div>
    <p>You can claim travel expenses and the cost of tools by sending an expense form and receipts to the treasurer.
    <p>It must arrive within a month. The treasurer pays the mileage rate for cars, and a higher mileage rate for
    bicycles. Keep your receipts for a year.
  good: [You can claim]
  core: [expenses, receipts, mileage rate, expense form]
  fine: [claiming expenses, travel expenses, treasurer, staff, claim travel expenses]
api/rate-limits.html:
  title: Rate limits
  body: >
    <p>The booking API limits each API key to sixty requests a minute, and answers further requests with HTTP 429.
    <pre>curl -i /bookings</pre><p>This returns the following:<pre>Retry-After: 30</pre>
    <p>The Retry-After header gives the seconds to wait. Use exponential backoff when a request fails, because
    exponential backoff spreads the load. A second API key does not raise the rate limit.
  good: [The booking API limits]
  core: [rate limits, API key, exponential backoff]
  fine: [API, booking API, HTTP 429, Retry-After, Retry-After header, requests, HTTP]
api/webhooks.html:
  title: Webhooks
  body: >
    <p>As mentioned before, polling is wasteful.
    <p>A webhook is an HTTP request that the booking system sends to your server whenever a booking changes.
    <h2>Signatures</h2><p>Each payload carries an HMAC signature made with your signing secret. Check the HMAC
    signature before you trust the payload, and keep the signing secret out of your repository.
  good: [A webhook is]
  core: [webhooks, HMAC signature, signing secret]
  fine: [payload, HTTP request, booking system, signatures, API, HMAC, booking, polling, HTTP]
routes/canal-towpath.html:
  title: The canal towpath
  body: >
    <p>By Route Committee<p>The canal towpath is a flat, traffic-free cycle route of nineteen kilometres from
    Tollbridge to Harrow Lock. <p>It gets muddy after rain. Beyond Harrow Lock the towpath narrows, and cyclists must
    walk through Fenn Tunnel. Bring lights for Fenn Tunnel, even at noon.
  good: [The canal towpath is]
  core: [canal towpath, Harrow Lock, Fenn Tunnel]
  fine: [towpath, cycle route, traffic-free cycle route, Tollbridge, routes, cyclists, canal]
de/kette-wechseln.html:
  lang: de
  title: Fahrradkette wechseln
  body: >
    <p>Wie schon erwähnt, hält nichts ewig. <p>Diese Anleitung zeigt, wie Sie eine verschlissene Fahrradkette mit einem
    Kettennieter wechseln. <p>Messen Sie den Verschleiß mit der Kettenlehre. Öffnen Sie das Kettenschloss, kürzen Sie
    die neue Fahrradkette mit dem Kettennieter und schließen Sie das Kettenschloss wieder.
  good: [Diese Anleitung zeigt]
  core: [Fahrradkette, Kettennieter, Kettenschloss]
  fine: [Kettenlehre, Verschleiß, Fahrradkette wechseln, Kette, verschlissene Fahrradkette]
fr/antivol.html:
  lang: fr
  title: Choisir un antivol
  body: >
    <p>Un antivol en U est la meilleure protection contre le vol de vélo en ville. <p>Il faut attacher le cadre et la
    roue avant à un point fixe. Le marquage du cadre décourage aussi le vol de vélo, et les assurances demandent un
    antivol homologué et un point fixe.
  good: [Un antivol en U est]
  core: [antivol, vol de vélo, point fixe]
  fine: [cadre, vélo, vol, marquage du cadre, marquage, antivol homologué, assurances, protection, roue]
