"""The English for the Spanish words that are common in programming. Hook path.

Words are written without accents. The tables are searched as text, which costs less than building
a dictionary in every hook.
"""

_NOUNS = """
 abierto=open acceso=access acento=accent actual=current adjunto=attachment agua=water
 aleatorio=random alerta=alert almacenamiento=storage altura=height ancho=width anidado=nested
 ano=year anonimo=anonymize anterior=previous antiguo=old anual=annual arbol=tree arriba=top
 autor=author aviso=notify ayer=yesterday banda=band biblioteca=library bloque=block borrado=delete
 bucle=loop busqueda=search cabecera=header cadena=string caducidad=expire calidad=quality
 cambio=change campo=field cancion=audio capa=layer caracter=character carpeta=folder
 certificado=certificate ciclo=cycle cierre=close cifrado=encrypt clave=key cliente=client
 codificacion=encoding codigo=code cola=queue columna=column comando=command comentario=comment
 conexion=connection configuracion=config conflicto=conflict consulta=query contenedor=container
 contenido=content contrasena=password copia=copy correo=email cortafuegos=firewall coseno=cosine
 crecimiento=growth credencial=credential cuantas=count cuantos=count cuenta=account cuerpo=body
 cuota=quota dato=data dependencia=dependency descarga=download despliegue=deploy
 destino=destination desviacion=deviation dia=day diario=daily diccionario=dictionary
 diferencia=difference direccion=address directorio=directory disco=disk distancia=distance
 distinto=distinct distribucion=distribution documento=document dominio=domain duplicado=duplicate
 duracion=duration ejecutable=executable elemento=item enlace=link entero=integer
 entorno=environment entrada=input entrenamiento=train equipo=host escaneado=scan escritorio=desktop
 espacio=space esquema=schema estado=status etiqueta=tag evento=event fallo=failure fecha=date
 festivo=holiday fila=row firma=signature fondo=background formato=format foto=photo fotograma=frame
 fraccion=fraction frecuencia=frequency fuente=source fuerza=force grafica=chart grafico=chart
 grafo=graph grande=large grupo=group guion=dash habil=workday herramienta=tool hilo=thread
 histograma=histogram historial=history hoja=sheet hora=hour horario=schedule hoy=today
 huella=fingerprint huerfano=orphan idioma=language imagen=image importe=amount indice=index
 informe=report integridad=integrity intento=attempt interes=interest intervalo=interval
 laborable=workday lento=slow letra=letter libre=free libreria=library ligero=small limite=limit
 linea=line lista=list llamada=call llave=key longitud=length lote=batch maquina=machine marca=mark
 marcador=marker maximo=max mayuscula=upper mediana=median memoria=memory mensaje=message
 mensual=monthly mes=month metadato=metadata migracion=migration miniatura=thumbnail minimo=min
 minuscula=lower minuto=minute modelo=model moneda=currency movil=mobile muestra=sample
 navegador=browser nivel=level nodo=node nombre=name nube=cloud nuevo=new nulo=null numero=number
 objeto=object orden=order origen=source pagina=page palabra=word pantalla=screen paquete=package
 parametro=parameter parecido=similar paso=step patron=pattern pequeno=small periodo=period
 permiso=permission pesado=heavy peso=size peticion=request pila=stack pista=track plano=flat
 plantilla=template porcentaje=percent portapapeles=clipboard precio=price prefijo=prefix
 prestamo=loan primera=first primero=first privada=private proceso=process programa=program
 promedio=average proyecto=project prueba=test publica=public puerto=port punto=point raiz=root
 rama=branch rango=range reciente=recent redireccion=redirect registro=log regla=rule remoto=remote
 rendimiento=return repetido=duplicate repositorio=repository resolucion=resolution respaldo=backup
 respuesta=response resultado=result resumen=summary retraso=delay rota=broken roto=broken ruta=path
 salida=output salud=health secreto=secret segundo=second seguridad=security semana=week
 senal=signal serie=series servicio=service servidor=server sesion=session siguiente=next
 simbolico=symlink similitud=similarity sistema=system solapado=overlap sonido=sound
 subtitulo=subtitle suma=sum tabla=table tamano=size tarea=task tasa=rate telefono=phone
 temporal=temporary texto=text tiempo=time tilde=accent tipo=type titulo=title trabajo=job
 transaccion=transaction trozo=chunk tunel=tunnel ultima=last ultimo=last umbral=threshold
 unico=unique unidad=unit usuario=user vacia=empty vacio=empty valor=value vecino=neighbor
 velocidad=speed ventana=window vieja=old viejo=old volumen=volume voz=speech zona=zone
"""

# Stems, followed by the vowel of the third person: `borr-a`, `sub-e`.
_VERBS = """
 abr-e=open activ-a=enable actualic-e=update actualiz-a=update agreg-a=add agrup-a=group
 ajust-a=adjust anad-e=add analiz-a=analyze apag-a=shutdown aplan-a=flatten aplic-a=apply
 apunt-a=point arranc-a=start averigu-a=detect avis-a=notify baj-a=download baraj-a=shuffle
 bloque-a=block borr-a=delete busc-a=search cache-a=cache caduc-a=expire calcul-a=compute
 cambi-a=change captur-a=capture carg-a=load cerr-a=close cierr-a=close cifr-a=encrypt clon-a=clone
 codific-a=encode combin-a=merge comienz-a=start compar-a=compare compil-a=compile
 comprim-e=compress comprob-a=check comprueb-a=check conect-a=connect confirm-a=confirm
 constru-e=build cont-a=count contien-e=contain convert-e=convert conviert-e=convert copi-a=copy
 corr-e=run cort-a=cut cre-a=create cronometr-a=time decodific-a=decode depend-e=depend
 desactiv-a=disable descarg-a=download descifr-a=decrypt descomprim-e=extract deshac-e=undo
 desinstal-a=uninstall despleg-a=deploy desplieg-a=deploy detect-a=detect deten-e=stop detien-e=stop
 devolv-e=return devuelv-e=return dibuj-a=plot divid-e=split ejecut-a=run elimin-a=delete
 empaquet-a=archive empiez-a=start encontr-a=find encuentr-a=find enmascar-a=mask ensen-a=show
 envi-a=send escal-a=scale escane-a=scan escrib-e=write escuch-a=listen esper-a=wait evit-a=prevent
 exclu-e=exclude export-a=export extra-e=extract fall-a=fail filtr-a=filter firm-a=sign
 formate-a=format fusion-a=merge gener-a=generate gir-a=rotate grab-a=record guard-a=save
 habilit-a=enable import-a=import imprim-e=print inici-a=start insert-a=insert instal-a=install
 interpret-a=parse junt-a=merge lanz-a=launch le-e=read levant-a=start liber-a=free limit-a=limit
 limpi-a=clean list-a=list mand-a=send mat-a=kill med-e=measure mezcl-a=merge mid-e=measure
 migr-a=migrate mont-a=mount mostr-a=show mov-e=move muev-e=move normaliz-a=normalize obten-e=fetch
 obtien-e=fetch ocult-a=hide ocup-a=size orden-a=sort parse-a=parse permit-e=allow pes-a=size
 pregunt-a=prompt prob-a=test program-a=schedule public-a=publish quit-a=remove recarg-a=reload
 recorr-e=walk recort-a=trim recuerd-a=cache recuper-a=recover redimension-a=resize
 redirig-e=redirect redonde-a=round reduc-e=reduce reemplaz-a=replace reinici-a=restart
 reintent-a=retry rellen-a=fill renderiz-a=render renombr-a=rename renov-a=renew renuev-a=renew
 repit-e=repeat resolv-e=resolve respond-e=respond restaur-a=restore resuelv-e=resolve revis-a=check
 rot-a=rotate sac-a=extract separ-a=split sincroniz-a=sync sirv-e=serve sub-e=upload sum-a=sum
 sustitu-e=replace sustituy-e=replace tard-a=duration termin-a=finish troce-a=chunk trunc-a=truncate
 un-e=merge valid-a=validate verific-a=verify vigil-a=watch volc-a=dump vuelc-a=dump
"""

_PRONOUNS = ("melos", "melas", "melo", "mela", "los", "las", "les", "me", "lo", "la", "le", "")
_ENDINGS = {
    "a": ("a", "an", "as", "ar", "ado", "ada", "ados", "adas", "ando", "acion"),
    "e": ("e", "en", "er", "ir", "ido", "ida", "idos", "idas", "iendo"),
}
_SUBJUNCTIVE = {"a": "e", "e": "a"}
_MIN_SUBJUNCTIVE_STEM = 5  # shorter ones are often English: `mate`, `note`


def in_english(word: str) -> str:
    """Empty for a word that is not in the tables."""
    if word[-1] not in "aeosrnldz":
        return ""
    for singular in dict.fromkeys((word, word.removesuffix("s"), word.removesuffix("es"))):
        if english := _after(_NOUNS, f" {singular}="):
            return english
    if f" {word[:3]}" not in _VERBS and f" {word[:2]}-" not in _VERBS:
        return ""
    for pronoun in _PRONOUNS:
        if word.endswith(pronoun) and (english := _verb(word.removesuffix(pronoun))):
            return english
    return ""


def _verb(word: str) -> str:
    for vowel, endings in _ENDINGS.items():
        if len(word) > _MIN_SUBJUNCTIVE_STEM:
            endings += (_SUBJUNCTIVE[vowel],)
        for ending in endings if word.endswith(endings) else ():
            if word.endswith(ending) and (
                found := _after(_VERBS, f" {word[: -len(ending)]}-{vowel}=")
            ):
                return found
    return ""


def _after(table: str, key: str) -> str:
    at = table.find(key)
    return table[at + len(key) : at + len(key) + 20].split()[0] if at >= 0 else ""
