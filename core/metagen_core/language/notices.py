"""Lines that stand among the prose but are not about the subject: bylines, legal lines, labelled notes."""

import re

NOTICE = re.compile(
    r"""\W{0,3}(?:(?:note|notice|warning|caution|important|tip|hint|attention|deprecated|n\.?b|update|edit|todo
        |example|usage
        |authors?|date|tags?|categor(?:y|ies)|source|translations?|version|remarque|hinweis|achtung|nota|примечание
        |внимание
        |注意|注|警告|提示|참고|주의)\s*[:：!]
      | copyright\b|©|all\ rights\ reserved|(?:last|page)\ (?:updated|modified|revised|reviewed)|(?:posted|published
        |written|updated)\ (?:on|by|in)\b
      | (?:this|our)\ (?:web)?site\ (?:uses\ cookies|is\ best|requires)|we\ use\ cookies|best\ viewed|skip\ to\b
        |you\ are\ here
      | (?:please\ )?enable\ javascript|your\ browser\ do|estimated\ reading|\d+\ min(?:ute)?s?\ read
        |table\ of\ contents|click\ here
      | (?-i:By(?:\ [A-Z][\w.'-]*){1,3}(?:$|,\ \w+\ \d|\ on\ |\.$)))""",
    re.IGNORECASE | re.VERBOSE,
)
