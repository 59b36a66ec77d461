"""Invented posts that are full of telling details."""

WORKPLACE_REPORT = (
    "I’ve been an RN on 4 West at St. Brendan’s Medical Center in Fresno for eleven years and"
    " I’m the only night charge nurse who speaks Tagalog, so I kinda end up covering "
    "everything. I don’t know where else to post this.\n\n"
    "On March 14 we had 31 patients and three nurses. The legal ratio here in Cali is 1:5. I "
    "called our manager, Denise Kowalczyk, at 2:40 am and she told me to “make it work, "
    "sunshine.” Around 4 am Mr. Alvarez in room 412, an 82-year-old who had a hip replacement"
    " two days earlier, fell trying to get to the bathroom. Nobody found him for 40 minutes. "
    "He died in the ICU on March 17. Priya, our new grad, had eleven patients that night and "
    "she’s been blaming herself ever since.\n\n"
    "It’s not just one bad night. We’ve been short on 19 of the last 24 shifts - I keep a "
    "list in a green notebook in my locker. I filed an ADO form three times and brought it up"
    " at the February staff meeting, where Dr. Okafor said the numbers were fine. Denise then"
    " asked me to change the assignment sheet in Epic so it would show five nurses. I said "
    "no. The next week I was taken off the sepsis committee, which is pretty much the only "
    "part of the job I still liked.\n\n"
    "I just came back from leave for my knee surgery and my daughter starts at UC Davis in "
    "the fall, so I really can’t afford to lose this job. But I’m betting someone else is "
    "going to get hurt. If you work on tele or med-surg at St. Brendan’s maybe also write "
    "down what you see. You can reach me at marisol.reyes74@example.org or 559-555-0142\n\n"
    "PS if anyone has gone to CDPH about this kind of thing, did it actually help?\n\n"
).strip()

MESSY_REPORT = (
    "ok so whatever lol. im a night carer at willowbrook house in leeds (the one behind the "
    "big tesco on kirkstall rd), been there since 2019, only bloke on nights. the hoist on "
    "the dementia wing has a frayed strap, like PROPER frayed, and i told sandra (deputy mgr)"
    ' on xmas eve AND emailed her from jmcallister88@example.com... she goes "just be careful'
    ' jamie" ffs. anyway last tues me and priya were lifting mr henshaw in rm 12 and it '
    "snapped and he broke his hip!! hes 91. now big kev from head office wants us to say he "
    "fell out of bed?? theyve got 2 of us for 38 residents btw. im on a skilled worker visa "
    "and my missus is due in march so i cant lose this job. ppl will know its me cos of the "
    "limp lol. do i ring the CQC or what"
)
