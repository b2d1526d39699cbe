def log = new File(basedir, 'build.log').text
assert log.contains('MultiThreadedBuilder')
assert !log.contains('not marked')
assert log.contains('table orders, column doubled: left out of the record')
assert log.contains('there is no table to generate')
assert new File(basedir, 'catalog/target/test-classes/com/example/db/People.class').exists()
assert !new File(basedir, 'catalog/target/classes/com/example/db/People.class').exists()
assert !new File(basedir, 'choices/target/classes/com/example/db/AuditLog.class').exists()
assert log.contains('table public.page_views: its key is not known')
