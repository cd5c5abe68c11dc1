"""A copy, a variant and an inlined block, from the files to the advice."""

# ruff: noqa: E501

import re

import pytest

from fn_registry.api import Registry

_CURLY = """  {var} TOTAL = 0;
  for ({each}) {{
    if (ONE > LIMIT && ONE % 17 != 0) {{
      TOTAL += {most}(ONE - LIMIT, 250) * 365;
    }}
  }}
"""
_JS = _CURLY.format(var="let", each="const ONE of MANY", most="Math.min")
_C = _CURLY.format(var="int", each="int ONE = 0; ONE < MANY; ONE++", most="fmin")

# By suffix: the start of the file, a function around a body, the body, and a use of its result.
LANGUAGES = {
    "py": ("", "def NAME(MANY, LIMIT):\n{}    return TOTAL\n", "    TOTAL = 0\n    for ONE in MANY:\n        if ONE > LIMIT and ONE % 17 != 0:\n            TOTAL += min(ONE - LIMIT, 250) * 365\n", "    print(TOTAL)\n"),
    "js": ("", "export function NAME(MANY, LIMIT) {{\n{}  return TOTAL;\n}}\n", _JS, "  console.log(TOTAL);\n"),
    "ts": ("", "export function NAME(MANY: number[], LIMIT: number) {{\n{}  return TOTAL;\n}}\n", _JS, "  console.log(TOTAL);\n"),
    "go": ("package shop\n\n", "func NAME(MANY []int, LIMIT int) int {{\n{}\treturn TOTAL\n}}\n", "\tTOTAL := 0\n\tfor _, ONE := range MANY {\n\t\tif ONE > LIMIT && ONE%17 != 0 {\n\t\t\tTOTAL += min(ONE-LIMIT, 250) * 365\n\t\t}\n\t}\n", "\tprintln(TOTAL)\n"),
    "rs": ("", "pub fn NAME(MANY: &[i64], LIMIT: i64) -> i64 {{\n{}    TOTAL\n}}\n", "    let mut TOTAL = 0;\n    for ONE in MANY {\n        if *ONE > LIMIT && ONE % 17 != 0 {\n            TOTAL += (ONE - LIMIT).min(250) * 365;\n        }\n    }\n", '    println!("{}", TOTAL);\n'),
    "java": ("package shop;\n\n", "public class OWNER {{\n public static int NAME(int[] MANY, int LIMIT) {{\n{}  return TOTAL;\n }}\n}}\n", _CURLY.format(var="int", each="int ONE : MANY", most="Math.min"), "  System.out.println(TOTAL);\n"),
    "kt": ("package shop\n\n", "fun NAME(MANY: List<Int>, LIMIT: Int): Int {{\n{}  return TOTAL\n}}\n", _CURLY.format(var="var", each="ONE in MANY", most="minOf").replace(";", ""), "  println(TOTAL)\n"),
    "cs": ("using System;\nnamespace Shop;\n\n", "public static class OWNER {{\n public static int NAME(int[] MANY, int LIMIT) {{\n{}  return TOTAL;\n }}\n}}\n", _CURLY.format(var="var", each="var ONE in MANY", most="Math.Min").replace("for ", "foreach "), "  Console.WriteLine(TOTAL);\n"),
    "c": ("#include <math.h>\n#include <stdio.h>\n\n", "int NAME(int MANY, int LIMIT) {{\n{}  return TOTAL;\n}}\n", _C, '  printf("%d", TOTAL);\n'),
    "cpp": ("#include <cmath>\n#include <cstdio>\n\n", "int NAME(int MANY, int LIMIT) {{\n{}  return TOTAL;\n}}\n", _C, '  printf("%d", TOTAL);\n'),
    "rb": ("", "module OWNER\n def self.NAME(MANY, LIMIT)\n{}  TOTAL\n end\nend\n", "  TOTAL = 0\n  MANY.each do |ONE|\n    if ONE > LIMIT && ONE % 17 != 0\n      TOTAL += [ONE - LIMIT, 250].min.to_i.abs * 365\n    end\n  end\n", "  Audit.logger.info(TOTAL, source: :billing)\n"),
    "php": ("<?php\n\n", "function NAME($MANY, $LIMIT) {{\n{}  return $TOTAL;\n}}\n", "  $TOTAL = 0;\n  foreach ($MANY as $ONE) {\n    if ($ONE > $LIMIT && $ONE % 17 != 0) {\n      $TOTAL += min($ONE - $LIMIT, 250) * 365;\n    }\n  }\n", "  echo $TOTAL;\n"),
    "sh": ("#!/usr/bin/env bash\n", 'NAME() {{\n  local MANY="$1" LIMIT="$2"\n{}  echo "$TOTAL"\n}}\n', '  local TOTAL=0 ONE\n  for ONE in $(seq "$MANY"); do\n    if [ "$ONE" -gt "$LIMIT" ] && [ $((ONE % 17)) != 0 ]; then\n      TOTAL=$((TOTAL + (ONE - LIMIT) * 365 / 250))\n    fi\n  done\n', ""),
}  # fmt: skip
THEIRS = {"OWNER": "Fees", "NAME": "overdue_fee", "MANY": "days", "LIMIT": "grace", "TOTAL": "fee", "ONE": "day"}  # fmt: skip
OURS = {"OWNER": "Cart", "NAME": "penalty", "MANY": "delays", "LIMIT": "allowed", "TOTAL": "owed", "ONE": "late"}  # fmt: skip


def source(suffix, names, body):
    start, function, *_ = LANGUAGES[suffix]
    text = start + function.format(body)
    for placeholder, name in names.items():
        text = text.replace(placeholder, name)
    return text


def finding_for(project, suffix, body):
    project.write({f"shop/Fees.{suffix}": source(suffix, THEIRS, LANGUAGES[suffix][2])}).commit()
    project.write({f"shop/Cart.{suffix}": source(suffix, OURS, body)})
    (finding,) = Registry(project.root).check().as_json()["findings"]
    return finding


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_a_copy_with_every_name_changed_is_the_same_and_an_error(project, suffix):
    found = finding_for(project, suffix, LANGUAGES[suffix][2])
    assert (found["relation"], found["differences"], found["level"]) == ("same", [], "error")


@pytest.mark.parametrize("suffix", LANGUAGES)
def test_another_number_is_a_variant_and_a_warning(project, suffix):
    found = finding_for(project, suffix, LANGUAGES[suffix][2].replace("365", "360"))
    assert (found["relation"], found["level"]) == ("variant", "warning")
    assert found["advice"] == "The same but for `360` / `365`: make that a parameter."


@pytest.mark.parametrize("suffix", LANGUAGES)
@pytest.mark.parametrize("change", [("!= 0", "== 0"), (r"(\$?ONE) ?- ?(\$?LIMIT)", r"\2 - \1")])
def test_another_operator_or_order_is_only_similar(project, suffix, change):
    found = finding_for(project, suffix, re.sub(*change, LANGUAGES[suffix][2]))
    assert (found["relation"], found["level"]) == ("similar", "warning")
    assert found["differences"] and "Call" not in found["advice"]


@pytest.mark.parametrize("suffix", [suffix for suffix in LANGUAGES if suffix != "sh"])
def test_a_block_with_the_parameters_bound_gets_its_call(project, suffix):
    *_, body, use = LANGUAGES[suffix]
    before = use.replace("TOTAL", "LIMIT") * 3
    block = body.replace("$LIMIT", "30").replace("LIMIT", "30")
    found = finding_for(project, suffix, before + block + use * 3)
    assert (found["kind"], found["relation"]) == ("block", "same")
    is_out_of_reach = "cannot be reached" in found["advice"]
    assert is_out_of_reach or "overdue_fee(delays, 30)" in found["advice"].replace("$", "")
