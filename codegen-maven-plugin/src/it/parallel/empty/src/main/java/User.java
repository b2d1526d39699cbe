class User {
    Object catalog = com.example.db.Tables.CATALOG;
}
