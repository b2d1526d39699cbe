class User {
    int level = new com.example.db.Ticket(2).level();
}
