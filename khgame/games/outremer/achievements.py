"""The achievements' names, and what earns each. They score nothing."""

ACHIEVEMENTS = {
    "unlimited-power": ("Unlimited Power", "Both Supremacy and Sanctity, at the end"),
    "emperor": ("Emperor of the Levant", "5 cities at the end"),
    "holy-see": ("Did You See That from the Holy See?", "6 holy lands at the end"),
    "one-is-enough": ("One Is Enough", "A capture, after a battle begun with 1 unit"),
    "et-tu": ("Et Tu, Brother!", "A rival's city falls to a raid that it would have held but for your unrest"),
    "deus-vult": ("Deus Vult!", "12 influence from a bull"),
    "procession": ("Procession of the Cross", "A full lap of the sainthood track in one round"),
    "dagger": ("A Dagger, Not a Crucifix", "A win with no holy land"),
    "wealth": ("Byzantine Wealth", "10 coins from one Taxation"),
    "legendary": ("Our Battle Was Legendary", "Winning a battle whose four maneuvers were all tactics III-IV"),
    "beaten": ("Beaten but Not Broken", "A win after losing two cities"),
    "chains": ("The Chains of Commanding", "Placing one token, with another at home and too few coins for it"),
    "no-shelter": ("No Shelter but My Faith", "A win with no city"),
    "master": ("Master of the Cross", "All four orders in one round"),
    "horse": ("My Kingdom for a Horse", "A win in a game where all trade rates stood at 3 together"),
    "riches": ("Riches of the Levant", "Each of the five goods at the end of a game with trade rates"),
    "guidelines": (
        'More What You Would Call "Guidelines" Than Actual Oaths',
        "A win with no oath kept, in a game of oaths",
    ),
    "burn": ("Let It All Burn!", "Being the only state with no rebel at the end"),
    "castle": ("My Home Is Your Castle", "Capturing a city that Zengi held with 6 units"),
    "crescent-sets": ("The Crescent Sets", "A win against Zengi with no Saracen unit on the map"),
    "legend": ("Legend of the Levant", "Three golden epithets, and a great victory"),
    "salt": ("Salt of the Earth", "4 points in one quality"),
}
