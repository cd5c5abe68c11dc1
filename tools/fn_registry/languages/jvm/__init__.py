"""Java and Kotlin."""

# language: name=java suffixes=.java module=java
# language: name=kotlin suffixes=.kt aliases=kt module=kotlin
