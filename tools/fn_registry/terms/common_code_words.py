"""The share of definitions that have a term, for the commonest terms. Hook path.

`make fit` writes this file, from the projects in `benchmarks/fit/inputs.py`. A term has its second
highest share there, rounded, so that no one project's vocabulary counts.
"""

_BY_SHARE = {
    0.8: """
        def fn func if nil return str
    """,
    0.4: """
        async await const err error fmt for from function get id in is new non not pub result self
        the to
    """,
    0.2: """
        and append as bool by byt config content context creat ctx dict els errorf except fail fals
        fil int json key len length let list map match mut nam of ok option or path promis query
        rais rang request respons run schema session set som sql stat stor thi tru try typ undefin
        valu var with workspac
    """,
    0.1: """
        add agent all an any api at bas boolean buffer build call cas catch check client clos cmd
        cod command continu count current data databas db default defer delet dir empty exception
        exist find flag found git handl has header http index info input isinstanc issu item iter
        join lin load mak max memory messag model next no nod null number object on open os output
        pars project prop push raw read ref render replac repo repository resolv row scan scop
        search select server sprintf start statu std switch tabl text throw tim tool trim tupl
        typeof unknown unwrap updat use user vec void wher writ
    """,
    0.05: """
        64 access activ after app apply approval are arg array as_ref assert auth backend background
        be body branch buf builder cach callback cancel cfg chang child chunk click clon column
        commit common complet configur consol contain copy crat dat debug description dialog
        directory element elif embedd encod end ensur entry env event exc exec execut execution
        executor exit external extract fetch field filepath filter float format fs given host html
        ids impl init insert instanceof internal into invalid io is_empty issue_id it job kind label
        last local lock log logger manifest mapp mcp meta metadata method miss mod msg normaliz now
        one only operation organization other param payload pend plan prefix print process
        project_id provider reason record relay remot remov req requir res root rout runtim servic
        session_id sett siz slic sort sourc split static storag stream success sync tag target task
        that then timeout titl to_string token total trac uint unlock unmarshal url used utf validat
        value_error version view warn when whil work workspace_id writer ws
    """,
}

SHARES = {term: share for share, terms in _BY_SHARE.items() for term in terms.split()}
