"""A page's worth of text in each of several languages."""

# ruff: noqa: E501

# A title, a text, a keyword that must be found, and the function words in the text.
LANGUAGES = {
    "en": ("The care of a kiln", "The shelves of the kiln are washed with alumina, and they can then be used for a year.", "kiln", "the of a are with and they can then be for"),
    "fr": ("L’entretien du four", "Les plaques de l’atelier sont lavées à l’alumine, et qu’elles durent un an ne surprend pas.", "four", "les de du l sont à et qu elles un ne pas"),
    "de": ("Die Pflege des Ofens", "Die Platten des Ofens werden mit Tonerde bestrichen, damit sie ein Jahr halten und nicht kleben.", "Ofens", "die des werden mit damit sie ein und nicht"),
    "es": ("El cuidado del horno", "Las placas del horno se pintan con alúmina para que duren un año y no se peguen a las piezas.", "horno", "el las del se con para que un y no a"),
    "ru": ("Уход за печью", "Полки в печи покрывают глинозёмом, чтобы они служили год и не прилипали к посуде из глины.", "печ", "за в чтобы они и не к из"),
    "zh": ("窑炉的保养", "窑炉的棚板需要涂上氧化铝，这样它们就可以使用一年，而且不会和陶器粘在一起。", "窑炉", "的 需要 这样 它们 就 可以 而且 不会 和 在"),
    "ja": ("電気窯の手入れ", "電気窯の棚板にはアルミナを塗りますが、これで陶器が棚板に付くことはありません。", "電気窯", "の に は を が これ で こと ます ません"),
    "ko": ("가마의 관리", "가마의 선반은 알루미나로 칠한다. 그리고 선반을 가마에서 꺼내면 도자기가 붙지 않는다.", "가마", "의 은 을 에서 그리고 한다 는다"),
    "th": ("การดูแลเตาเผา", "ชั้นวางของเตาเผาจะถูกทาด้วยอะลูมินา และเครื่องปั้นดินเผาจะไม่ติดกับชั้นวางในเตาเผา", "เตา", "การ ของ จะ ถูก ด้วย และ ไม่ กับ ใน"),
    "hi": ("भट्ठी की देखभाल", "भट्ठी के तख्तों पर एल्यूमिना लगाया जाता है और इससे बर्तन उन पर नहीं चिपकते हैं।", "भट्ठी", "की के पर जाता है और उन नहीं हैं"),
    "ar": ("صيانة الفرن", "تطلى رفوف الفرن بالألومينا حتى لا يلتصق الفخار بها في الفرن، وهي تدوم إلى نهاية السنة.", "الفرن", "حتى لا بها في وهي إلى"),
}  # fmt: skip
