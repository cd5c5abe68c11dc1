import unicodedata


def slugify_title(title: str, max_length: int = 80) -> str:
    """Turn a title into a lowercase, hyphenated slug, without accents on Latin letters."""
    if max_length < 1:
        raise ValueError(f"max_length must be at least 1, not {max_length}")
    kept = " "
    for character in unicodedata.normalize("NFKD", title).casefold():
        if character.isalnum():
            kept += character
        elif unicodedata.category(character).startswith("M"):
            # In other scripts a mark is part of the spelling.
            if not kept[-1].isascii():
                kept += character
        elif character not in "'’":
            kept += " "

    slug = unicodedata.normalize("NFC", "-".join(kept.split()))
    if not slug:
        raise ValueError(f"no letters or digits in {title!r}")
    if len(slug) > max_length:
        slug = slug[: max_length + 1].rsplit("-", 1)[0][:max_length]
    return slug
