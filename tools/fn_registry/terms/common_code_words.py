"""The share of definitions that have a term, for the commonest terms. Hook path.

Counted in the eight repositories of benchmarks/rewrites/, each in its main language. A term has its
second highest share there, rounded, so that no one project's vocabulary counts.
"""

_BY_SHARE = {
    0.8: """
        const def func if nil non return str
    """,
    0.4: """
        and async err error export fil fmt for from function get id in is nam not path self
        session the to
    """,
    0.2: """
        agent append as await bool branch by catch config content context creat dict dir els
        errorf fals git int json key len length list messag new null number of or promis rang
        repo repository result stat thi tru try typ var void with
    """,
    0.1: """
        add all an arg at boolean build byt cach cas check client cmd cod command commit continu
        count ctx current data default directory empty entry env except exist fail filter format
        fs handl has hook info it join label let lin log logger mak map match merg metadata
        model msg no object ok on open option os output pars plugin process project push raw
        read ref render resolv root row run select session_id set so sourc split start statu
        stor switch target test text that throw tim tool trim tupl typeof undefin unknown url
        use user valu worktre writ
    """,
    0.05: """
        10 64 action activ after any api apply approval are array auth auto background bas batch
        be befor body call can cfg chang ci class clear cli clos collect column complet
        component configur consol contain cursor cwd dat debug defer delet dep description
        detail detect diff display each email enabl encod end ensur event every exception exec
        extract failur fetch field file_path filepath finally find first float found fprintf
        full generat given global has_prefix hash head header http identifier ids import includ
        index init input install instanceof interfac into invalid io isinstanc issu item its js
        kind languag last level lifecycl limit load local lock logg lower main manager mapp max
        method miss mod ms mu must need next nod normaliz now offset one only order out param
        parent part pattern payload pend per post pr prefix preview print progress prompt query
        rais reason record registry relativ remot remov replac report request requir respons
        runtim saf sav scop search sender server shar shell should show singl siz slic slog sort
        spac span spawn sprintf stack starts_with stderr stdout strip styl success summary
        support sync tabl task tea terminal thread timeout timestamp titl tmux token total trac
        tre trim_space updat used using utf valid validat version view visibl wait warn when
        wher whether which whil width without work worker workspac writer
    """,
}

SHARES = {term: share for share, terms in _BY_SHARE.items() for term in terms.split()}
