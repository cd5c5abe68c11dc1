"""A function that a repository has, a copy of it in another file, and what `fn check` advises."""

from dataclasses import dataclass, field

NO_LINE = "it may be called, but no line is sure to work"
OUT_OF_REACH = "it has to be exported or moved"

_FUNCTIONS = {
    "js": """function NAME(text = "") {
  const kept = [];
  for (const word of text.toLowerCase().split(" ")) {
    if (word.length > 2 && !word.startsWith("#")) {
      kept.push(word.replace("_", "-").slice(0, 12));
    }
  }
  if (kept.length === 0) {
    return "untitled";
  }
  return kept.join("-").slice(0, 60);
}
""",
    "go": """func NAME(text string) string {
	kept := []rune{}
	for _, letter := range text {
		if letter >= 'A' && letter <= 'Z' {
			kept = append(kept, letter+32)
		} else if letter == ' ' && len(kept) > 0 {
			kept = append(kept, '-')
		}
	}
	if len(kept) == 0 {
		return "untitled"
	}
	return string(kept[:min(len(kept), 60)])
}
""",
    "rs": """fn NAME(text: &str) -> String {
    let mut kept = Vec::new();
    for word in text.to_lowercase().split(' ') {
        if word.len() > 2 && !word.starts_with('#') {
            kept.push(word.replace('_', "-"));
        }
    }
    if kept.is_empty() {
        return "untitled".to_string();
    }
    kept.join("-").chars().take(60).collect()
}
""",
    "py": """def NAME(text):
    kept = []
    for word in text.lower().split(" "):
        if len(word) > 2 and not word.startswith("#"):
            kept.append(word.replace("_", "-")[:12])
    if not kept:
        return "untitled"
    return "-".join(kept)[:60]
""",
    "kt": """fun NAME(text: String): String {
    val kept = mutableListOf<String>()
    for (word in text.lowercase().split(" ")) {
        if (word.length > 2 && !word.startsWith("#")) {
            kept.add(word.replace("_", "-").take(12))
        }
    }
    if (kept.isEmpty()) {
        return "untitled"
    }
    return kept.joinToString("-").take(60)
}
""",
}


@dataclass
class Case:
    """`@@` in a file stands for the function. `caller` is the file that gets the copy."""

    files: dict
    caller: str
    expected: str
    name: str = "slug"
    links: dict = field(default_factory=dict)  # as a package manager would make them

    def function(self, name):
        suffix = self.caller.rpartition(".")[2]
        return _FUNCTIONS.get(suffix, _FUNCTIONS["js"]).replace("NAME", name)

    def write(self, project):
        function = self.function(self.name)
        return project.write({p: text.replace("@@", function) for p, text in self.files.items()})

    def finding(self, project):
        self.write(project).commit()
        project.write({self.caller: self.files.get(self.caller, "") + self.function("tidy")})
        [finding] = project.fn_json("check", status=None)["findings"]
        return finding

    def outcome(self, project):
        finding = self.finding(project)
        if line := finding["existing"][0]["usage"]:
            return line
        if finding["advice"] == f"Call `{self.name}` instead.":
            return NO_LINE
        assert "move it" in finding["advice"] or finding["relation"] == "similar"
        return OUT_OF_REACH

    @property
    def is_ready(self):
        """Whether it has a line that asks for nothing else to be done first."""
        return self.expected not in (NO_LINE, OUT_OF_REACH) and " first " not in self.expected
