"""Rake's tasks, and the usual commands of Rails, Gradle and Maven."""

import pytest

from fn_registry.api import Registry

RAILS = dict.fromkeys(
    ("Rakefile", "bin/rails", "config/application.rb", "test/test_helper.rb", "Gemfile"), ""
)
TASKS = """\
namespace :data do
  desc "Loads the demo data"
  task :load, [:size] => :environment do
    tidy("x")
  end

  task hidden: :environment do
  end
end

desc 'Sends the digest'
task digest: :environment do
end

def tidy(text)
  text.strip
end
"""


def commands(project, tree):
    found = Registry(project.write(tree).root).functions()
    return {one.usage: one.description for one in found if one.kind == "task"}


@pytest.mark.parametrize("text", [TASKS, TASKS.replace("\n", "\r\n"), TASKS.replace("  ", "\t")])
def test_a_rails_application(project, text):
    assert commands(project, RAILS | {"lib/tasks/data.rake": text}) == {
        "bin/rails test": "Runs the tests, or those of the given files.",
        "bin/rails data:load": "Loads the demo data",
        "bin/rails digest": "Sends the digest",
    }
    assert Registry(project.root).function("tidy").path == "lib/tasks/data.rake"


@pytest.mark.parametrize(
    "tree, expected",
    [
        ({"Rakefile": "Rake::TestTask.new(:test)\n"}, {"rake test"}),
        (
            {"gem/Rakefile": "desc 'Lints'\ntask :lint\n", "gem/Gemfile": ""},
            {"(cd gem && bundle exec rake lint)"},
        ),
        ({"pom.xml": "<project/>", "mvnw": ""}, {"./mvnw test", "./mvnw verify"}),
        ({"pom.xml": "<project/>", "settings.gradle": ""}, set()),
        (
            {"settings.gradle.kts": "", "gradlew": "", "build.gradle.kts": 'id("a.spotless")'},
            {f"./gradlew {name}" for name in ("test", "check", "build", "spotlessApply")},
        ),
    ],
)
def test_the_commands_of(project, tree, expected):
    assert commands(project, tree).keys() == expected


def test_the_block_of_a_rails_application_has_its_tests_and_the_helpers_of_its_views(project):
    helper = "module ApplicationHelper\n  def format_money(amount)\n    amount.to_s\n  end\nend\n"
    model = "class Sync\n  def self.clean\n    delete_all\n  end\nend\n"
    views = {f"app/views/{name}/show.html.erb": "<%= format_money 1 %>" for name in "ab"}
    tree = {"app/helpers/application_helper.rb": helper, "app/models/sync.rb": model}
    project.write(RAILS | views | tree).generate()
    block = project.read("CLAUDE.md")
    assert "- `bin/rails test`" in block
    assert block.index("#format_money(") < block.index("Sync.clean")
    assert "application_helper.rb" in project.fn("show", "format_money").stdout


@pytest.mark.parametrize(
    "tree, typed",
    [
        (RAILS, "bin/rails test test/models"),
        (RAILS, "bundle exec rake test"),
        ({"settings.gradle": "", "gradlew": ""}, "./gradlew clean test --tests Cart"),
        ({"pom.xml": "", "mvnw": ""}, "./mvnw -q test"),
    ],
)
def test_an_instruction_file_that_has_the_command_is_not_repeated(project, tree, typed):
    project.write({**tree, "CLAUDE.md": f"Run `{typed}`.\n"}).generate()
    assert " test`" not in project.read("CLAUDE.md").partition("<!-- fn:")[2]
