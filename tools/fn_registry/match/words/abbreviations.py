"""The short forms that code has for words. Model-written.

One that is its word's first four letters or more, as `config`, needs no entry.
"""

from fn_registry.terms import stems

_TABLE = """
 abs=absolute acct=account ack=acknowledge addr=address agg=aggregate alt=alternative amt=amount
 app=application arg=argument args=argument arr=array attr=attribute avg=average bg=background
 bin=binary btn=button buf=buffer cb=callback cfg=config cfg=configuration ch=channel chk=check
 cmd=command cmp=compare cnt=count col=column conf=config cred=credential ctl=control ctrl=control
 ctx=context cur=current db=database dec=decode def=definition del=delete dep=dependency
 deps=dependency dev=development dir=directory dir=folder dl=download doc=document dst=destination
 dt=datetime dup=duplicate dur=duration el=element enc=encode env=environment eq=equal err=error
 ev=event evt=event exc=exception exe=executable exp=expiry ext=extension fg=foreground fmt=format
 fs=filesystem gen=generate grp=group hdr=header hex=hexadecimal i18n=localize id=identifier
 idx=index img=image int=integer lat=latitude lbl=label len=length lib=library lng=longitude
 loc=location lon=longitude max=maximum mem=memory mgr=manager min=minimum min=minute mk=make
 mod=module ms=millisecond msg=message nav=navigation net=network ns=namespace num=number obj=object
 op=operation ops=operation opt=option opts=option org=organization pct=percent pct=percentage
 pkg=package pos=position ptr=pointer pub=public pw=password pwd=password passwd=password
 qty=quantity rec=record ref=reference rel=relative req=request res=response res=result rm=remove
 sec=second sel=selection sep=separator seq=sequence sig=signature src=source srv=server
 stats=statistics std=standard stmt=statement str=string svc=service sys=system tbl=table
 tmp=temporary tmpl=template tok=token tpl=template ts=timestamp tx=transaction txn=transaction
 txt=text tz=timezone usr=user val=value var=variable vec=vector ver=version vol=volume win=window
 ws=websocket ws=workspace
"""


def of(stem: str) -> set[str]:
    """The stems of its short forms or, for a short form, of its words."""
    start = stem[:-1] if len(stem) > 3 else stem  # a stem may end otherwise than its word
    pairs = [set(stems.in_order(pair)) for pair in _PAIRS if start in pair]
    return {other for pair in pairs if stem in pair for other in pair} - {stem}


_PAIRS = _TABLE.split()
