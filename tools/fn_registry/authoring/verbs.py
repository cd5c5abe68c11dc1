"""The verbs that a function's name may use, unless fn.toml has its own."""

_ENGLISH = """
abort accept acquire activate add adjust aggregate alert align allocate allow analyse analyze
annotate anonymize append apply approve archive ask assemble assert assign attach audit authenticate
authorize backfill backup ban batch benchmark bind bisect blur boot bootstrap browse build bump
bundle cache calc calculate call cancel capitalize capture cast change check checkout choose chunk
clamp classify clean cleanup clear click clip clone close cluster coerce collapse collect combine
commit compact compare compile complete compose compress compute concat concatenate configure
confirm connect consume convert copy count crawl create crop cut deactivate debounce debug decode
decompress decrypt dedupe deduplicate define delete deny deploy dequeue derive describe deserialize
destroy detach detect diff disable disconnect discover dispatch display download downscale drain
draw drop dump edit embed emit enable encode encrypt enqueue enrich ensure escape estimate evaluate
exec execute expand expire explain export expose extend extract fetch fill filter find finish fit
fix flatten flush fold follow fork format forward free freeze gather generate get give grant grep
group guess handle has hash hide highlight humanize identify import index infer ingest init
initialize inject insert inspect install interpolate invalidate invert invite invoke is join keep
kill label launch limit link lint list listen load locate lock log login logout lookup make map mark
mask match measure merge migrate minify mirror mock monitor mount move normalise normalize notify
open optimize order pack package pad paginate parse partition patch pause pick pin ping pivot play
plot poll pop populate post predict prepare prepend preview print probe process profile promote
provision prune publish pull purge push put query quote rank read rebase rebuild receive record
recover redact redeploy reduce refresh register reindex reject release reload remove rename render
renew reorder repair replace replay report request resample reset resize resolve restart restore
resume retrieve retry reverse revert review revoke rewrite rollback rotate round run sample sanitize
save scaffold scale scan schedule score scrape search seed select send serialize serve set setup
ship shorten show shrink shuffle shutdown sign simulate skip sleep slice slugify snapshot solve sort
spawn split squash stage start stash stop store stream strip submit subscribe sum summarise
summarize swap switch sync tag tail take terminate test throttle toggle tokenize trace track train
transcode transfer transform translate trigger trim truncate undo unescape uninstall unlock unmount
unpack unzip update upgrade upload upsert validate verify view wait wake walk warm warn watch wipe
wrap write zip
"""

_SPANISH_INFINITIVES = """
abrir activar actualizar agregar agrupar ajustar analizar anadir aplanar aplicar archivar arrancar
asignar autenticar avisar bajar bloquear borrar buscar calcular cambiar cancelar capturar cargar
cerrar cifrar clasificar clonar codificar combinar comparar compilar comprimir comprobar conectar
configurar construir consultar contar convertir copiar correr cortar crear decodificar depurar
desactivar descargar descifrar descomprimir desinstalar desplegar detectar detener devolver dibujar
dividir editar ejecutar eliminar empaquetar encontrar enviar escanear escribir esperar estimar
evaluar exportar extraer filtrar firmar formatear fusionar generar grabar guardar hacer importar
imprimir indexar iniciar inicializar insertar instalar lanzar leer levantar liberar limpiar listar
llamar marcar matar medir migrar modificar montar mostrar mover normalizar notificar obtener ordenar
parar parsear pedir poner preparar probar procesar programar publicar purgar quitar recargar recibir
recortar recuperar redimensionar redondear reemplazar registrar reiniciar reintentar renombrar
renovar reparar resolver respaldar restaurar resumir revisar rotar sacar seleccionar separar
sincronizar subir sumar traducir traer transformar unir validar ver verificar vigilar volcar
"""

_SPANISH_IRREGULAR = """
cierra comprueba construye convierte cuenta despliega deten detiene devuelve encuentra haz mide
muestra mueve obten obtiene pide pon prueba renueva resuelve vuelca
"""

# Spanish names use the infinitive (`crear`) or the form that describes and commands (`crea`).
_SPANISH = {
    form
    for verb in _SPANISH_INFINITIVES.split()
    for form in (verb, verb[:-2] + "e" if verb.endswith("ir") else verb[:-1])
}

VERBS = frozenset({*_ENGLISH.split(), *_SPANISH, *_SPANISH_IRREGULAR.split()})
