import com.example.db.People;

class User {
    People.Key key = new People("1", new People.Address("Oslo")).key();
}
