import jakarta.servlet.Filter;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletRequest;
import jakarta.servlet.ServletResponse;
import jakarta.servlet.http.HttpServletResponse;

/** A master and a worker have no setting that turns their web pages off, so this refuses them. */
public class NoPages implements Filter {
  @Override
  public void doFilter(ServletRequest request, ServletResponse response, FilterChain chain) {
    ((HttpServletResponse) response).setStatus(HttpServletResponse.SC_FORBIDDEN);
  }
}
