import com.example.db.Orders;

class User {
    java.math.BigDecimal total(Orders order) {
        return order.total();
    }

    Orders.Key key = new Orders.Key(1001L);
}
