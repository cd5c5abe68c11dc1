"""Renaming, layout and comments keep `same`, and no change of behaviour has it.

In a text, ‹x› is a local, `·` is where layout is free, and «a¦b» is a change of behaviour.
"""

# ruff: noqa: E501, RUF002

import random
import re

import pytest

from tests.match.relation.pairs import CHOICE, related

_JAVASCRIPT = """function f(·‹items›‹:L›, ‹rate›‹:N› = «2¦3») {
  let ‹total› = «0¦1»;
  for (const ‹item› of ‹items›) {
    if (‹item›.«price¦cost» «>¦>=» ‹rate›) ‹total› += Math.«max¦min»(·«‹item›.n, ‹rate›¦‹rate›, ‹item›.n»·);
  }
  return «String¦Number»(·«‹total› - ‹rate›¦‹rate› - ‹total›») + `«a¦b»${‹items›.map(‹one› => ‹one›.id)}`;
}"""
_C = """int f(·int *‹items›, int ‹rate›DEFAULT) {
  int ‹total› = «0¦1»;
  for (int ‹at› = 0; ‹at› «<¦<=» ‹rate›; ‹at›++) {
    ‹total› += «mix¦max»(·«‹items›[‹at›], ‹rate›¦‹rate›, ‹items›[‹at›]»·);
  }
  printf("«a¦b»%d",· ‹total›);
  return «‹total› - ‹rate›¦‹rate› - ‹total›»;
}"""
TEXTS = {
    "py": """def f(·‹items›, ‹rate›=«2¦3»):
    ‹total› = «0¦1»
    for ‹item› in ‹items›:
        if ‹item›.«price¦cost» «>¦>=» ‹rate›:
            ‹total› += «max¦min»(·«‹item›.n, ‹rate›¦‹rate›, ‹item›.n»·)
    return [·«‹total› - ‹one›¦‹one› - ‹total›» for ‹one› in ‹items›], f"«a¦b»{‹total›}"
""",
    "js": re.sub("‹:.›", "", _JAVASCRIPT),
    "ts": _JAVASCRIPT.replace("‹:L›", ": «Item¦Row»[]").replace("‹:N›", ": number"),
    "go": """func f(·‹items› []Item, ‹rate› «int¦uint») string {
	‹total› := «0¦1»
	for _, ‹item› := range ‹items› {
		if ‹n› := ‹item›.«Price¦Cost»; ‹n› «>¦>=» ‹rate› {
			‹total› += «max¦min»(·«‹n›, ‹rate›¦‹rate›, ‹n›»)
		}
	}
	return show(·"«a¦b»", «‹total› - ‹rate›¦‹rate› - ‹total›»)
}""",
    "rs": """fn f(·‹items›: &[Item], ‹rate›: «u8¦u16») -> String {
    let mut ‹total› = «0¦1»;
    for ‹item› in ‹items›.iter().filter(|‹one›| ‹one›.«price¦cost» «>¦>=» ‹rate›) {
        ‹total› += «max¦min»(·«‹item›.n, ‹rate›¦‹rate›, ‹item›.n»·);
    }
    format!(·"«a¦b»{‹total›} {}", «‹total› - ‹rate›¦‹rate› - ‹total›»)
}""",
    "java": """class A {
  static String f(·Item[] ‹items›, «int¦long» ‹rate›) {
    int ‹total› = «0¦1»;
    for (Item ‹item› : ‹items›) {
      if (‹item›.«price¦cost» «>¦>=» ‹rate›) ‹total› += «Math¦Tools».max(·«‹item›.n, ‹rate›¦‹rate›, ‹item›.n»·);
    }
    return "«a¦b»" + (·«‹total› - ‹rate›¦‹rate› - ‹total›»);
  }
}""",
    "kt": """fun f(·‹items›: List<Item>, ‹rate›: Int = «2¦3»): String {
    var ‹total› = «0¦1»
    for (‹item› in ‹items›.filter { ‹one› -> ‹one›.«price¦cost» «>¦>=» ‹rate› }) {
        ‹total› += «maxOf¦minOf»(·«‹item›.n, ‹rate›¦‹rate›, ‹item›.n»·)
    }
    return "«a¦b» $‹total›" + («‹total› - ‹rate›¦‹rate› - ‹total›»)
}""",
    "cs": """class A {
  static string F(·Item[] ‹items›, int ‹rate› = «2¦3») {
    var ‹total› = «0¦1»;
    foreach (var ‹item› in ‹items›.Where(‹one› => ‹one›.«Price¦Cost» «>¦>=» ‹rate›)) {
      ‹total› += «Math¦Tools».Max(·«‹item›.N, ‹rate›¦‹rate›, ‹item›.N»·);
    }
    return $"«a¦b»{‹total›}" + (·«‹total› - ‹rate›¦‹rate› - ‹total›»);
  }
}""",
    "c": _C.replace("DEFAULT", ""),
    "cpp": _C.replace("DEFAULT", " = «2¦3»"),
    "rb": """def f(·‹items›, ‹rate› = «2¦3»)
  ‹total› = «0¦1»
  ‹items›.each do |‹item›|
    ‹total› += «Tools¦Math».mix(·«‹item›.n, ‹rate›¦‹rate›, ‹item›.n») if ‹item›.«price¦cost» «>¦>=» ‹rate›
  end
  "«a¦b»#{«‹total› - ‹rate›¦‹rate› - ‹total›»}"
end""",
    "php": """function f(·array $‹items›, $‹rate› = «2¦3») {
  $‹total› = «0¦1»;
  foreach ($‹items› as $‹item›) {
    if ($‹item›->«price¦cost» «>¦>=» $‹rate›) $‹total› += «max¦min»(·«$‹item›->n, $‹rate›¦$‹rate›, $‹item›->n»·);
  }
  return "«a¦b» $‹total›" . (·«$‹total› - $‹rate›¦$‹rate› - $‹total›»);
}""",
    "sh": """f() {
  local ‹file›="$1" ‹rate›="${2:-«2¦3»}" ‹total›=«0¦1» ‹item›
  for ‹item› in $(«cat¦sort» "$‹file›"); do
    if [[ $‹item› «-gt¦-ge» $‹rate› ]]; then ‹total›=$((«‹total› - ‹item›¦‹item› - ‹total›»)); fi
  done
  printf '«a¦b»%s' «"$‹total›" "$‹rate›"¦"$‹rate›" "$‹total›"»
}""",
}
ROUNDS = 8


def _chosen(text, changed=None):
    return re.sub(CHOICE, lambda found: found[2 if found.start() == changed else 1], text)


def _disguised(text, suffix, chance):
    """The names are drawn from its own, so that two may trade places."""
    names = sorted(set(re.findall("‹(.*?)›", text)))
    renamed = dict(zip(names, chance.sample([*names, "x", "y_2", "zed"], len(names)), strict=True))
    text = re.sub("‹(.*?)›", lambda found: renamed[found[1]], text)
    text = re.sub("·", lambda _: chance.choice(["", " ", "\n      "]), text)
    mark = "#" if suffix in ("py", "rb", "sh") else "//"
    endings = ["\n", "\n\n", f" {mark} a note\n", f"\n        {mark} it's (1)\n"]
    return re.sub("\n", lambda _: chance.choice(endings), text)


def _relation(suffix, chance, changed=None):
    text = TEXTS[suffix]
    ours = _disguised(_chosen(text, changed), suffix, chance)
    return related(suffix, f"«{ours}¦{re.sub('[‹›·]', '', _chosen(text))}»").name


@pytest.mark.parametrize("suffix", TEXTS)
def test_names_layout_and_comments_do_not_count(suffix):
    chance = random.Random(suffix)
    assert {_relation(suffix, chance) for _ in range(ROUNDS)} == {"same"}


@pytest.mark.parametrize("suffix", TEXTS)
def test_no_change_of_behaviour_is_the_same(suffix):
    chance = random.Random(suffix)
    for change in [*re.finditer(CHOICE, TEXTS[suffix])] * 2:
        assert _relation(suffix, chance, change.start()) != "same", change[0]
