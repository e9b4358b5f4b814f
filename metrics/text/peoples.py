"""Groups of words for one place and its people, such as "Netherlands", "Holland" and "Dutch".

Only groups whose words start differently are listed. The others are matched by their spelling.
"""

_FAMILIES = """
    france french frenchman frenchmen frenchwoman, spain spanish spaniard spaniards,
    netherlands holland dutch, denmark danish dane danes, poland polish pole poles,
    finland finnish finn finns, ireland irish, wales welsh, switzerland swiss, greece greek greeks,
    britain uk kingdom british briton britons, us usa america states american americans,
    philippines filipino filipinos, cyprus cypriot, thailand thai, laos lao laotian,
    madagascar malagasy, myanmar burma burmese, flanders flemish, monaco monegasque,
    iceland icelandic icelander, scotland scottish scot scots, turkey turk turks turkish,
    sweden swede swedes swedish, emirates uae emirati, cambodia khmer, naples neapolitan,
    venice venetian, glasgow glaswegian, manchester mancunian, moscow muscovite, rome roman romans,
    troy trojan, mars martian, jupiter jovian, moon lunar, sun solar, pope papal vatican,
    jew jews jewish judaism, islam muslim muslims, soviet soviets ussr, china chinese prc,
    scandinavia scandinavian nordic
"""
_FAMILY_OF = {word: each for each in map(str.split, _FAMILIES.split(",")) for word in each}


def related_names(word: str) -> list[str]:
    """Return the lower-case words for the same place or its people: "french" for "france"."""
    return _FAMILY_OF.get(word, [])
