"""Three made-up writers. Every text here was written for these tests."""

CASUAL = [
    "i dont think the bus is ever gonna come lol. been standing here for ages and my feet hurt",
    "tbh the new cafe is kinda overpriced... the coffee is ok but i wouldnt go back tho",
    "idk why ppl keep leaving the gate open. the dog got out again and i had to chase him lol",
    "my sister is visiting this weekend so im cleaning the flat bc she notices everything",
    "yeah i tried that recipe. didnt have any basil so i used mint and it was kinda weird lol",
    "im so tired today... stayed up fixing my bike and its not even fixed tbh",
    "does anyone know if the pool is open on sunday? i wanna swim but i cant find the times",
    "ok so the meeting ran late again. nobody had read the notes bc they were sent at midnight",
    "i finally finished that puzzle lol. one piece was under the sofa the whole time",
    "the rain hasnt stopped all week and im going a bit mad tbh. might just go out anyway tho",
    "idk if its the battery or the charger... either way i dont wanna pay for a new phone",
    "yeah ppl at work keep saying the same thing. i dont mind tho bc the hours are good",
]
CASUAL_POST = (
    "i dont think the landlord is gonna fix the heating lol. ive called him 3 times bc the flat "
    "is freezing... idk what ppl do in this situation tbh. im not asking for much tho, i just "
    "wanna be warm. my sister says i should write to Mr Okafor at the council but i havent yet "
    "bc im kinda worried he wont answer. yeah its not a great week"
)

FORMAL = [
    "I do not believe that the timetable is accurate.  The service has been late all week.",
    "The proposal is sound; however, it is rather expensive.  I would prefer a smaller trial.",
    "It is perhaps unwise to leave the gate open.  Somebody ought to mention it to the neighbours.",
    "I have read the report twice.  It does not explain the delay, and it does not apologise.",
    "We are grateful for the invitation.  Unfortunately, we cannot attend on that evening.",
    "I am not certain that the figures are correct.  Perhaps somebody could check them again.",
    "The garden has recovered well.  I did not expect the colour to return so early in the year.",
    "It is a pity that the library is closing.  I do not know where the reading group will go.",
    "The committee did not reach a decision; it will meet again when the survey is complete.",
    "I realise that this is short notice.  I would be grateful for a reply before the weekend.",
    "They are repairing the bridge at last.  It is a relief, although the diversion is tiresome.",
    "I have not seen the exhibition.  I am told that it is worth the journey, and I intend to go.",
]
FORMAL_POST = (
    "I do not think that the landlord is going to repair the heating.  I have telephoned him "
    "because the flat is very cold.  It is perhaps too early to complain; however, I am not "
    "willing to wait for ever.  I do not know what people usually do, and I would be grateful "
    "for advice.  I realise that it is a small matter, but it is not a pleasant one for us."
)

CHATTY = [
    "went 2 the lake 2day wit my cousin...it wuz awesome...we were jus swimmin all day",
    "skool wuz so borin 2day...i had 2 go 2 the office 4 a note...well i got it anyway",
    "i jus want 2 sleep...mom wuz yellin at me cuz i wuz late 4 the bus again",
    "well i went 2 the store wit my dad...he wuz lookin 4 a new grill...it wuz awesome",
    "no skool 2day cuz of the snow...well i have 2 do the dishes...then im goin out wit sam",
    "the game wit the guys wuz awesome...we were winnin all day...i jus had 2 make one more shot",
    "well i need 2 get a gift 4 my sister...i wuz thinkin a book cuz she is always readin",
    "back 2 skool in a week...it wuz an awesome summer wit them...i jus wish it wuz longer",
]
