def filesOf = { place ->
    def files = [:]
    new File(basedir, "target/$place").eachFileRecurse(groovy.io.FileType.FILES) { files[it.name] = it.bytes.toList() }
    files
}
assert filesOf('london').containsKey('InvoiceItems.java')
assert filesOf('london') == filesOf('istanbul')
