"""C#."""

# language: name=csharp suffixes=.cs aliases=c#
