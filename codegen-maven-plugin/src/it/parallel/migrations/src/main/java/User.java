class User {
    java.math.BigDecimal total = new com.example.db.Orders(1, java.math.BigDecimal.ONE).total();
}
