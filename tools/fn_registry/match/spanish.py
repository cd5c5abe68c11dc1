"""The English for the Spanish words that are common in programming. Hook path.

Words are written without accents. The tables are searched as text, which costs less than building
a dictionary in every hook.
"""

from __future__ import annotations

_NOUNS = """
 abierto=open acceso=access acento=accent actual=current adjunto=attachment aleatorio=random
 almacenamiento=storage altura=height ancho=width anidado=nested ano=year anterior=previous
 antiguo=old arbol=tree aviso=notify ayer=yesterday bloque=block borrado=delete bucle=loop
 busqueda=search cabecera=header cadena=string caducidad=expire calidad=quality cambio=change
 campo=field caracter=character carpeta=folder certificado=certificate cifrado=encrypt clave=key
 cliente=client codigo=code cola=queue columna=column comando=command comentario=comment
 conexion=connection configuracion=config consulta=query contenedor=container contenido=content
 contrasena=password copia=copy correo=email coseno=cosine credencial=credential cuantas=count
 cuantos=count cuenta=account cuerpo=body dato=data dependencia=dependency descarga=download
 despliegue=deploy destino=destination desviacion=deviation dia=day diario=daily
 diccionario=dictionary diferencia=difference direccion=address directorio=directory disco=disk
 distancia=distance distinto=distinct distribucion=distribution documento=document dominio=domain
 duplicado=duplicate duracion=duration ejecutable=executable elemento=item enlace=link
 entorno=environment entrada=input equipo=host escritorio=desktop espacio=space esquema=schema
 estado=status etiqueta=tag evento=event fallo=failure fecha=date fila=row firma=signature
 fondo=background formato=format foto=photo fotograma=frame frecuencia=frequency fuente=source
 grafica=chart grafico=chart grande=large grupo=group guion=dash hilo=thread historial=history
 histograma=histogram hoja=sheet hora=hour hoy=today huella=fingerprint huerfano=orphan
 idioma=language imagen=image importe=amount indice=index informe=report integridad=integrity
 intento=attempt intervalo=interval lento=slow letra=letter libre=free limite=limit linea=line
 lista=list llamada=call llave=key longitud=length lote=batch maquina=machine marca=mark
 maximo=max mayuscula=upper mediana=median memoria=memory mensaje=message mes=month
 metadato=metadata miniatura=thumbnail minimo=min minuscula=lower minuto=minute moneda=currency
 movil=mobile paso=step siguiente=next
 muestra=sample nivel=level nodo=node nombre=name nube=cloud nuevo=new nulo=null numero=number
 objeto=object orden=order origen=source pagina=page palabra=word pantalla=screen paquete=package
 parametro=parameter patron=pattern permiso=permission pesado=heavy peso=size peticion=request
 plano=flat plantilla=template porcentaje=percent precio=price prefijo=prefix privada=private
 proceso=process promedio=average proyecto=project prueba=test publica=public puerto=port
 punto=point rama=branch rango=range reciente=recent registro=log regla=rule
 remoto=remote rendimiento=return repetido=duplicate repositorio=repository respaldo=backup
 respuesta=response resultado=result resumen=summary retraso=delay ruta=path salida=output
 salud=health secreto=secret segundo=second seguridad=security semana=week senal=signal serie=series
 servicio=service servidor=server sesion=session similitud=similarity sistema=system sonido=sound
 subtitulo=subtitle tabla=table tamano=size tarea=task telefono=phone temporal=temporary texto=text
 tiempo=time tilde=accent tipo=type titulo=title trabajo=job transaccion=transaction trozo=chunk
 tunel=tunnel ultima=last ultimo=last umbral=threshold unico=unique unidad=unit usuario=user
 vacia=empty vacio=empty valor=value velocidad=speed ventana=window vieja=old viejo=old
 volumen=volume zona=zone
"""

# Stems, followed by the vowel of the third person: `borr-a`, `sub-e`.
_VERBS = """
 abr-e=open actualic-e=update actualiz-a=update agreg-a=add agrup-a=group ajust-a=adjust
 analiz-a=analyze anad-e=add apag-a=shutdown aplan-a=flatten aplic-a=apply arranc-a=start
 avis-a=notify baj-a=download bloque-a=block borr-a=delete busc-a=search caduc-a=expire
 calcul-a=compute cambi-a=change captur-a=capture carg-a=load cerr-a=close cierr-a=close
 cifr-a=encrypt clon-a=clone codific-a=encode combin-a=merge compar-a=compare compil-a=compile
 comprim-e=compress comprob-a=check comprueb-a=check conect-a=connect constru-e=build
 consum-e=usage cont-a=count convert-e=convert conviert-e=convert copi-a=copy corr-e=run cort-a=cut
 cre-a=create decodific-a=decode descarg-a=download descifr-a=decrypt descomprim-e=extract
 deshac-e=undo despleg-a=deploy desplieg-a=deploy detect-a=detect deten-e=stop detien-e=stop
 devolv-e=return devuelv-e=return dibuj-a=plot divid-e=split ejecut-a=run elimin-a=delete
 empaquet-a=archive encontr-a=find encuentr-a=find enmascar-a=mask ensen-a=show envi-a=send
 escrib-e=write escuch-a=listen esper-a=wait exclu-e=exclude export-a=export extra-e=extract
 fall-a=fail filtr-a=filter firm-a=sign formate-a=format fusion-a=merge gener-a=generate
 gir-a=rotate grab-a=record guard-a=save import-a=import imprim-e=print inici-a=start
 instal-a=install junt-a=merge lanz-a=launch le-e=read levant-a=start liber-a=free limpi-a=clean
 mand-a=send mat-a=kill med-e=measure mezcl-a=merge mid-e=measure migr-a=migrate mont-a=mount
 mostr-a=show mov-e=move muev-e=move normaliz-a=normalize obten-e=fetch obtien-e=fetch
 ocult-a=hide ocup-a=size orden-a=sort parse-a=parse prob-a=test public-a=publish quit-a=remove
 recarg-a=reload recorr-e=walk recort-a=trim recuper-a=recover redimension-a=resize
 redonde-a=round reduc-e=reduce reemplaz-a=replace reinici-a=restart reintent-a=retry
 rellen-a=fill renombr-a=rename renov-a=renew renuev-a=renew repit-e=repeat resolv-e=resolve
 respond-e=respond restaur-a=restore resuelv-e=resolve revis-a=check rot-a=rotate sac-a=extract
 separ-a=split sincroniz-a=sync sirv-e=serve sub-e=upload sum-a=sum sustitu-e=replace
 sustituy-e=replace termin-a=finish troce-a=chunk trunc-a=truncate un-e=merge valid-a=validate
 verific-a=verify vigil-a=watch volc-a=dump vuelc-a=dump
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
    for singular in {word, word.removesuffix("s"), word.removesuffix("es")}:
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
