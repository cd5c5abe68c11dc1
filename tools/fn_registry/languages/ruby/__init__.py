"""Ruby."""

# language: name=ruby suffixes=.rb,.rake aliases=rb interpreters=ruby
